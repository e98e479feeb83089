// Importing this replaces the page's Flash <object> and <embed> elements with <acetate-player>.

export { AcetatePlayer } from "./acetate.js";

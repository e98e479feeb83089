// Importing this replaces the page's Flash <object> and <embed> elements with <acetate-player>, now and as they are added.

export { AcetatePlayer } from "./acetate.js";

const FLASH_TYPES = ["application/x-shockwave-flash", "application/futuresplash"];
const FLASH_CLASS = "clsid:d27cdb6e-ae6d-11cf-96b8-444553540000";
/** The settings that mean the same to the player. */
const KEPT = ["width", "height", "flashvars", "scale", "salign", "quality", "bgcolor", "base", "allowscriptaccess", "allownetworking"];
/** The attributes by which a page finds and lays out the element. */
const IDENTITY = ["id", "name", "class", "title", "hidden"];

/**
 * An element's settings by their names in lower case. An <object> often holds a second <object> or an <embed> for
 * other browsers, which fills in what it lacks.
 * @param {Element} element
 * @returns {Map<string, string>}
 */
function settingsOf(element) {
  const inner = element.querySelector("object, embed");
  const settings = inner ? settingsOf(inner) : new Map();
  /** @type {(name: string | null, value: string | null) => void} */
  const note = (name, value) => {
    const key = name?.trim().toLowerCase();
    if (key && value) settings.set(key === "movie" || key === "data" ? "src" : key, value);
  };
  for (const { name, value } of element.attributes) note(name, value);
  for (const param of element.querySelectorAll(":scope > param")) note(param.getAttribute("name"), param.getAttribute("value"));
  return settings;
}

/** @param {Map<string, string>} settings */
function isFlash(settings) {
  const word = (/** @type {string} */ name) => settings.get(name)?.trim().toLowerCase() ?? "";
  const isNamedAsMovie = /^[^?#]*\.(swf|spl)([?#]|$)/.test(word("src"));
  return settings.has("src") && (FLASH_TYPES.includes(word("type")) || word("classid") === FLASH_CLASS || isNamedAsMovie);
}

/** @param {HTMLElement} old */
function replace(old) {
  const settings = settingsOf(old);
  if (!old.isConnected || !isFlash(settings)) return;
  const player = document.createElement("acetate-player");
  for (const name of KEPT) {
    const value = settings.get(name);
    if (value) player.setAttribute(name, value);
  }
  for (const name of IDENTITY) {
    const value = old.getAttribute(name) ?? (name === "name" ? settings.get(name) : undefined);
    if (value !== undefined) player.setAttribute(name, value);
  }
  player.style.cssText = old.style.cssText;
  if (settings.get("wmode")?.trim().toLowerCase() === "transparent") player.setAttribute("bgcolor", "transparent");
  player.toggleAttribute("paused", settings.get("play")?.trim().toLowerCase() === "false");
  // The page was laid out for Flash, which showed what lies off the stage.
  player.toggleAttribute("offstage", true);
  player.src = settings.get("src") ?? "";
  old.replaceWith(player);

  // Old scripts say `document.movie`, which only the old elements answered to.
  for (const name of [player.id, player.getAttribute("name")]) {
    if (name && !(name in Object.getPrototypeOf(document))) Reflect.defineProperty(document, name, { value: player, configurable: true });
  }
}

/** @param {Node} node */
function replaceWithin(node) {
  if (!(node instanceof HTMLElement)) return;
  if (node.matches("object, embed")) replace(node);
  for (const element of node.querySelectorAll("object, embed")) {
    if (element instanceof HTMLElement) replace(element);
  }
}

function start() {
  replaceWithin(document.documentElement);
  const observer = new MutationObserver((changes) => changes.forEach((change) => change.addedNodes.forEach(replaceWithin)));
  observer.observe(document.documentElement, { childList: true, subtree: true });
}

// An <object> that is still being parsed lacks its <param>s.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();

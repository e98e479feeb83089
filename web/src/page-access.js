// What a movie may do to the page: call its functions, and open links.

const LONGEST_LINK = 4096;

/**
 * Calls the page's function at a path such as `game.onScore`. The name is never run as code.
 * @param {string} path
 * @param {unknown[]} args
 */
export function callPage(path, args) {
  /** @type {unknown} */
  let holder;
  /** @type {unknown} */
  let found = window;
  for (const name of path.trim().split(".")) {
    holder = found;
    found = Object(holder)[name];
  }
  if (typeof found !== "function") throw new Error("the page has no such function");
  return found.apply(holder, args);
}

/**
 * The address of a web page or an e-mail, and the site or recipient that the user has to judge. Any other kind of
 * address might run a script or a program.
 * @param {string} address
 */
export function parseLink(address) {
  if (!address.trim() || address.length > LONGEST_LINK || !URL.canParse(address, document.baseURI)) return null;
  const url = new URL(address, document.baseURI);
  if (url.protocol === "mailto:") return { href: url.href, destination: url.pathname };
  return url.protocol === "http:" || url.protocol === "https:" ? { href: url.href, destination: url.host } : null;
}

/**
 * @param {string} href
 * @param {string} target The page's own window if that is asked for, and otherwise a new one.
 */
export function openLink(href, target) {
  const isOwn = ["", "_self", "_top", "_parent"].includes(target);
  window.open(href, isOwn ? target || "_self" : "_blank", "noopener");
}

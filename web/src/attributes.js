// What the element's attributes mean for a movie. Their names and words are those of Flash's <embed>.

/** @import { Settings, Source } from "./protocol.js" */

/**
 * What the page lets a movie do. A word that is not known allows nothing more than its absence.
 * @typedef {object} Permissions
 * @property {boolean} callsPage
 * @property {boolean} loads
 * @property {"ask" | "allow" | "never"} links
 */

/**
 * @param {Element} element
 * @param {string} name
 */
function word(element, name) {
  return element.getAttribute(name)?.trim().toLowerCase() ?? "";
}

/**
 * @param {Element} element
 * @param {string | Blob} movie
 * @returns {Permissions}
 */
export function permissionsOf(element, movie) {
  const networking = word(element, "allownetworking");
  const isConfined = networking === "internal" || networking === "none";
  const access = word(element, "allowscriptaccess");
  const isOfSite = typeof movie === "string" && new URL(movie).origin === location.origin;
  const links = word(element, "links");
  return {
    callsPage: !isConfined && (access === "always" || (access === "samedomain" && isOfSite)),
    loads: networking !== "none",
    links: isConfined || links === "never" ? "never" : links === "allow" ? "allow" : "ask",
  };
}

/**
 * @param {Element} element
 * @param {string | Blob} movie
 * @param {Permissions} permissions
 * @returns {Source}
 */
export function sourceOf(element, movie, permissions) {
  const base = element.getAttribute("base")?.trim();
  // As in Flash, "." is the movie's own folder.
  const folder = base && base !== "." ? new URL(base.replace(/\/?$/, "/"), document.baseURI).href : null;
  return { movie, base: folder, mayLoad: permissions.loads };
}

/** @param {string | Blob} movie */
export function nameOf(movie) {
  if (movie instanceof Blob) return movie instanceof File ? movie.name : "movie.swf";
  return (/^https?:/.test(movie) && new URL(movie).pathname.split("/").at(-1)) || "movie.swf";
}

/**
 * @param {Element} element
 * @param {string | Blob} movie
 * @param {Permissions} permissions
 * @returns {Settings}
 */
export function settingsOf(element, movie, permissions) {
  const query = typeof movie === "string" ? new URL(movie).searchParams : [];
  const now = new Date();
  return {
    name: nameOf(movie),
    variables: [...query, ...new URLSearchParams(element.getAttribute("flashvars")?.trim() ?? "")],
    scale: word(element, "scale") || null,
    align: word(element, "salign"),
    quality: word(element, "quality") || null,
    background: word(element, "bgcolor").replace(/^(?=[0-9a-f]{6}$)/, "#") || null,
    crops: !element.hasAttribute("offstage"),
    forcePlay: element.hasAttribute("forceplay"),
    callsPage: permissions.callsPage,
    seed: Math.floor(Math.random() * 2 ** 32),
    date: { milliseconds: now.getTime(), zoneMinutes: -now.getTimezoneOffset() },
  };
}

/**
 * A `width` or `height` attribute as a length in CSS.
 * @param {Element} element
 * @param {"width" | "height"} name
 */
export function lengthOf(element, name) {
  const found = /^(\d+(?:\.\d+)?)\s*(%?)/.exec(word(element, name));
  return found && `${found[1]}${found[2] || "px"}`;
}

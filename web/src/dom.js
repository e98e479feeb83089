// Making elements. Whatever is put in one is text, and never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[NoInfer<Tag>]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Outlines in a square of side 24. */
const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  restart: "M5 4h3v16H5zM20 4v16L9 12z",
  sound: "M3 9h4l6-5v16l-6-5H3zM16 8a5 5 0 0 1 0 8zM17 3a10 10 0 0 1 0 18v-2a8 8 0 0 0 0-14z",
  muted: "M3 9h4l6-5v16l-6-5H3zM15 9.5l1.4-1.4 6.5 6.5-1.4 1.4zM21.5 8.1l1.4 1.4-6.5 6.5-1.4-1.4z",
  enlarge: "M3 3h7v2H5v5H3zM14 3h7v7h-2V5h-5zM3 14h2v5h5v2H3zM19 14h2v7h-7v-2h5z",
  shrink: "M8 3h2v7H3V8h5zM14 3h2v5h5v2h-7zM3 14h7v7H8v-5H3zM14 14h7v2h-5v5h-2z",
  more: "M3 10h4v4H3zM10 10h4v4h-4zM17 10h4v4h-4z",
};

/**
 * @param {HTMLButtonElement} button
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 */
export function showIcon(button, icon, label) {
  if (button.title === label) return;
  const SVG = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[icon]);
  button.replaceChildren(picture);
  button.title = button.ariaLabel = label;
}

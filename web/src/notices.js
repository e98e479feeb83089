// What the player says to the user: over the whole movie, or in a corner of it.

import { make } from "./dom.js";

const WARNING_MILLISECONDS = 6000;

/** @typedef {Record<string, () => void>} Choices What each button does, by its label. */

/** @param {Choices} choices */
function buttons(choices) {
  return Object.entries(choices).map(([label, choose]) => make("button", { onclick: choose }, label));
}

export class Notices {
  #cover = make("div", { className: "cover", hidden: true });
  #corner = make("div", { className: "notices", role: "status" });
  element = make("div", {}, this.#corner, this.#cover);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  clear() {
    this.#cover.hidden = true;
    this.#corner.replaceChildren();
  }

  /**
   * @param {string} name
   * @param {number} [share]
   */
  showLoading(name, share) {
    this.#showCover("status", `Loading ${name}`, make("progress", share === undefined ? {} : { value: share }));
  }

  /**
   * @param {string} title
   * @param {string} reason
   * @param {Choices} choices
   */
  showFailure(title, reason, choices = {}) {
    this.#showCover("alert", make("strong", {}, title), make("span", {}, reason), ...buttons(choices));
  }

  /**
   * @param {string} role
   * @param {(Node | string)[]} content
   */
  #showCover(role, ...content) {
    this.#cover.role = role;
    this.#cover.replaceChildren(...content);
    this.#cover.hidden = false;
  }

  hideCover() {
    this.#cover.hidden = true;
  }

  /**
   * Takes the place of any other notice of its kind.
   * @param {"warning" | "link" | "stuck" | "sound"} kind
   * @param {string} text
   * @param {Choices} choices
   */
  show(kind, text, choices = {}) {
    this.hide(kind);
    this.#corner.append(make("div", { className: `notice ${kind}` }, make("span", {}, text), ...buttons(choices)));
    if (kind === "warning") {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.hide(kind), WARNING_MILLISECONDS);
    }
  }

  /** @param {string} kind */
  has(kind) {
    return this.#corner.querySelector(`.${kind}`) !== null;
  }

  /** @param {string} kind */
  hide(kind) {
    this.#corner.querySelector(`.${kind}`)?.remove();
  }
}

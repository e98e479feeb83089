// Keys, input methods and pasting, as lines of an input file. An unseen <textarea> has the focus for the movie.

import { keyName } from "./keys.js";

export class Keyboard {
  #field;
  #send;
  /** The names of the keys that are down, by their places. @type {Map<string, string>} */
  #down = new Map();
  #lastKey = "";
  /** Whether the movie may react to keys. If not, they scroll the page as ever. */
  isUsed = false;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {(line: string) => void} send
   */
  constructor(field, send) {
    this.#field = field;
    this.#send = send;
    field.addEventListener("keydown", (event) => this.#press(event));
    field.addEventListener("keyup", (event) => this.#release(event));
    field.addEventListener("blur", () => this.#releaseAll());
    field.addEventListener("paste", (event) => {
      event.preventDefault();
      if (!field.readOnly) this.#type(event.clipboardData?.getData("text/plain"));
    });
    field.addEventListener("compositionupdate", (event) => send(`compose ${quoted(event.data)}`));
    field.addEventListener("compositionend", (event) => {
      send('compose ""');
      this.#type(event.data);
      field.value = "";
    });
    field.addEventListener("beforeinput", (event) => this.#edit(event));
  }

  /** A field that cannot be edited starts no input method, and brings up no keyboard on the screen. @param {boolean} wantsText */
  setWantsText(wantsText) {
    if (this.#field.readOnly !== wantsText) return;
    this.#field.readOnly = !wantsText;
    this.#field.inputMode = wantsText ? "text" : "none";
  }

  /** @param {string | null | undefined} text */
  #type(text) {
    if (text) this.#send(`text ${quoted(text)}`);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // Escape and then Tab always leads out of the movie.
    const leaves = event.key === "Tab" && this.#lastKey === "Escape";
    if (event.key !== "Shift") this.#lastKey = event.key;
    const name = keyName(event);
    if (!name || leaves || event.isComposing || event.keyCode === 229) return;
    this.#down.set(event.code, name);
    this.#send(`key-down ${name}`);

    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isCharacter = [...event.key].length === 1;
    if (isCharacter && !isShortcut) this.#type(event.key);
    const isBrowsers = /^(F\d+|Dead)$/.test(event.key) || (isShortcut && isCharacter && event.key !== " ") || (event.shiftKey && event.key === "Insert");
    if (!isBrowsers && (this.isUsed || !this.#field.readOnly)) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #release(event) {
    // A Mac reports no key going up while Command is down.
    if (event.key === "Meta") return this.#releaseAll();
    const name = this.#down.get(event.code);
    this.#down.delete(event.code);
    if (name) this.#send(`key-up ${name}`);
  }

  #releaseAll() {
    for (const name of this.#down.values()) this.#send(`key-up ${name}`);
    this.#down.clear();
  }

  /** Keyboards on a screen edit without naming a key. @param {InputEvent} event */
  #edit(event) {
    if (event.isComposing || event.inputType.includes("Composition")) return;
    event.preventDefault();
    const key = { deleteContentBackward: "Backspace", insertLineBreak: "Enter" }[event.inputType];
    if (key) {
      this.#send(`key-down ${key}`);
      this.#send(`key-up ${key}`);
    } else if (event.inputType === "insertText") {
      this.#type(event.data);
    }
  }
}

/** Half of a surrogate pair is no text. @param {string} text */
function quoted(text) {
  return JSON.stringify(text.replace(/\p{Surrogate}/gu, "\ufffd"));
}

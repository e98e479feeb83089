// <acetate-player>. acetate.d.ts documents its members.

/** @import { PlayerControls, Value } from "../acetate.js" */
/** @import { Request } from "./protocol.js" */

import { Showing } from "./showing.js";
import { View } from "./view.js";

/** @implements {PlayerControls} */
export class AcetatePlayer extends HTMLElement {
  static observedAttributes = ["src", "width", "height", "paused", "muted", "nocontrols"];

  /** @type {View} */
  #view = new View(this, (line) => this.#showing?.input(line));
  /** @type {Showing | null} */
  #showing = null;
  /** What `load` was given, which is played in place of `src`. @type {Blob | null} */
  #file = null;
  #closed = Promise.resolve();
  #volume = 1;

  connectedCallback() {
    // What a page set before this class was defined would hide the accessors.
    for (const name of ["src", "paused", "muted", "volume"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (!this.#showing) this.#restart();
  }

  /** An element that is only moved plays on. */
  disconnectedCallback() {
    queueMicrotask(() => this.isConnected || this.#restart());
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "src") {
      this.#file = null;
      this.#restart();
    } else if (name === "width" || name === "height") {
      this.#view.fit(this.movie);
    } else {
      this.#updateMode();
    }
  }

  #restart() {
    if (this.#showing) this.#closed = Promise.all([this.#closed, this.#showing.close()]).then(() => {});
    const movie = this.#file ?? this.src.trim();
    this.#showing = movie && this.isConnected ? new Showing(this, this.#view, movie, this.#closed) : null;
    this.#view.stage.replaceChildren();
    this.#view.notices.clear();
    this.#view.fit(null);
    this.#view.bar.update();
  }

  #updateMode() {
    this.#showing?.updateMode();
    this.#view.bar.update();
  }

  /** @param {Request} request */
  async #ask(request) {
    if (!this.#showing) throw new Error("the player has no movie, or is not in a document");
    return this.#showing.ask(request);
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(address) {
    this.setAttribute("src", address);
  }

  get paused() {
    return this.hasAttribute("paused");
  }

  set paused(isPaused) {
    this.toggleAttribute("paused", Boolean(isPaused));
  }

  get muted() {
    return this.hasAttribute("muted");
  }

  set muted(isMuted) {
    this.toggleAttribute("muted", Boolean(isMuted));
  }

  get volume() {
    return this.#volume;
  }

  set volume(volume) {
    if (!(volume >= 0 && volume <= 1)) throw new RangeError(`the volume is from 0 to 1, and not ${volume}`);
    this.#volume = Number(volume);
    this.#updateMode();
  }

  get movie() {
    return this.#showing?.facts ?? null;
  }

  get frame() {
    return this.#showing?.status?.frame ?? 0;
  }

  get frameCount() {
    return this.#showing?.status?.frameCount ?? 0;
  }

  get ready() {
    return this.#showing?.ready ?? Promise.reject(new Error("the player has no movie, or is not in a document"));
  }

  /** @param {Blob} file */
  async load(file) {
    if (!(file instanceof Blob)) throw new TypeError("load takes a File or a Blob. For an address, set src");
    this.#file = file;
    this.#restart();
    return this.ready;
  }

  play() {
    this.paused = false;
  }

  pause() {
    this.paused = true;
  }

  /** @param {number} frame */
  async seek(frame) {
    if (!Number.isFinite(frame)) throw new RangeError(`${frame} is not the number of a frame`);
    await this.#ask({ type: "seek", frame: Math.min(Math.max(Math.round(frame), 1), 2 ** 31) });
  }

  /**
   * @param {string} path
   * @param {Value[]} args
   */
  call(path, ...args) {
    return this.#ask({ type: "script", verb: "call", path, args });
  }

  /** @param {string} path */
  get(path) {
    return this.#ask({ type: "script", verb: "get", path });
  }

  /**
   * @param {string} path
   * @param {Value} value
   */
  async set(path, value) {
    await this.#ask({ type: "script", verb: "set", path, value: value ?? null });
  }
}

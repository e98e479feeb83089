// In the page: one movie, from its loading to its end.

/** @import { AcetatePlayerEventMap, MovieFacts, PlayerControls } from "../acetate.js" */
/** @import { Request, Status, ToPage, Viewport } from "./protocol.js" */
/** @import { View } from "./view.js" */

import { nameOf, permissionsOf, settingsOf, sourceOf } from "./attributes.js";
import { Connection } from "./connection.js";
import { messageOf } from "./errors.js";
import { callPage, openLink, parseLink } from "./page-access.js";
import { ownerOf, readSaves, writeSave } from "./saves.js";
import { Speaker } from "./speaker.js";
import { measure, watchSize } from "./viewport.js";

export class Showing {
  #player;
  #view;
  #name = "the movie";
  /** @type {import("./attributes.js").Permissions} */
  #permissions = { callsPage: false, loads: false, links: "never" };
  /** What its saved games are kept under, if they are kept. @type {string | null} */
  #owner = null;
  /** @type {Connection | null} */
  #connection = null;
  #speaker = new Speaker();
  #ending = new AbortController();
  #isRunning = false;
  /** What the worker was last told. @type {Viewport | null} */
  #viewport = null;
  /** Whether a movie that turns scaling off is fitted all the same, so that it is whole on a phone and fills a full screen. */
  #zoomsToFit = false;
  /** A movie gets one link for each click or key. */
  #mayLink = true;
  /** The methods that the element has been given. @type {string[]} */
  #callbacks = [];
  /** @type {{ resolve: () => void, reject: (error: Error) => void }} */
  #settle = { resolve() {}, reject() {} };
  /** @type {Promise<void>} */
  ready = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));
  /** @type {MovieFacts | null} */
  facts = null;
  /** @type {Status | null} */
  status = null;

  /**
   * @param {HTMLElement & PlayerControls} player
   * @param {View} view
   * @param {string | Blob} movie
   * @param {Promise<void>} after The end of the movie before it, which may have saves to write.
   */
  constructor(player, view, movie, after) {
    this.#player = player;
    this.#view = view;
    // A failure is shown, so nobody has to wait for this.
    this.ready.catch(() => {});
    this.#open(movie, after).catch((error) => this.#fail(messageOf(error)));
  }

  get #hasEnded() {
    return this.#ending.signal.aborted;
  }

  /**
   * @param {string | Blob} given
   * @param {Promise<void>} after
   */
  async #open(given, after) {
    await after;
    if (this.#hasEnded) return;
    const movie = typeof given === "string" ? new URL(given, document.baseURI).href : given;
    this.#name = nameOf(movie);
    this.#permissions = permissionsOf(this.#player, movie);
    this.#view.notices.clear();
    this.#view.notices.showLoading(this.#name);
    const saves = await this.#readSaves(movie);
    if (this.#hasEnded) return;

    const source = sourceOf(this.#player, movie, this.#permissions);
    const settings = { ...settingsOf(this.#player, movie, this.#permissions), saves };
    this.#zoomsToFit = !settings.scale && settings.crops === true;
    const canvas = this.#view.newCanvas();
    this.#connection = new Connection(
      (message) => this.#hear(message),
      (isStuck) => this.#showStuck(isStuck),
    );
    this.#connection.post({ type: "open", source, settings, canvas }, [canvas]);
  }

  /** What could not be read must not be written over. @param {string | Blob} movie */
  async #readSaves(movie) {
    if (this.#player.hasAttribute("nosaves")) return {};
    try {
      const saves = await readSaves(ownerOf(movie));
      this.#owner = ownerOf(movie);
      return saves;
    } catch (error) {
      this.#warn(`saved games cannot be kept: ${messageOf(error)}`);
      return {};
    }
  }

  /** @param {MovieFacts} facts */
  async #start(facts) {
    const { signal } = this.#ending;
    this.facts = facts;
    this.#view.fit(facts);
    const whole = (/** @type {number} */ side) => Math.max(1, Math.ceil(side));
    this.#resize(measure(this.#view.stage) ?? { width: whole(facts.width), height: whole(facts.height), pixelRatio: 1 });
    await this.#connection?.ask({ type: "tick", listens: !this.#player.paused && !this.#player.muted });
    if (this.#hasEnded) return;

    watchSize(this.#view.stage, (viewport) => this.#resize(viewport), signal);
    document.addEventListener("visibilitychange", () => this.#changeVisibility(), { signal });
    for (const type of ["pointerup", "keydown"]) document.addEventListener(type, () => this.#speaker.unblock(), { signal, capture: true });
    this.#isRunning = true;
    this.#view.notices.hideCover();
    this.updateMode();
    this.#settle.resolve();
    this.#emit("load", facts);
  }

  /** @param {Viewport} viewport */
  #resize(viewport) {
    if (JSON.stringify(viewport) === JSON.stringify(this.#viewport)) return;
    this.#viewport = this.#view.viewport = viewport;
    const fit = this.facts && Math.min(viewport.width / this.facts.width, viewport.height / this.facts.height);
    const pixelRatio = this.#zoomsToFit && fit && Number.isFinite(fit) ? fit : viewport.pixelRatio;
    this.#connection?.tell({ type: "resize", ...viewport, pixelRatio });
  }

  #changeVisibility() {
    if (document.hidden) this.#connection?.tell({ type: "save" });
    this.updateMode();
  }

  /** Takes up a change to `paused`, `muted` or `volume`. */
  updateMode() {
    const { paused, muted, volume } = this.#player;
    this.#speaker.setVolume(muted ? 0 : volume);
    if (paused) this.#speaker.hush();
    if (paused || muted) this.#view.notices.hide("sound");
    if (!this.#isRunning) return;
    if (!paused) this.#view.notices.hideCover();
    this.#connection?.post({ type: "mode", mode: { isPaused: paused, isHeard: !muted, isSeen: !document.hidden } });
  }

  /** @param {string} line */
  input(line) {
    // What was down when the movie was paused must not stay down.
    if (!this.#isRunning || (this.#player.paused && !/^(key-|button-)?up /.test(line))) return;
    this.#mayLink ||= /^(key-)?down /.test(line);
    this.#connection?.tell({ type: "input", line });
  }

  /** @param {Request} request */
  async ask(request) {
    await this.ready;
    if (request.type === "seek") this.#speaker.hush();
    return (await this.#connection?.ask(request)) ?? null;
  }

  /** @param {ToPage} message */
  #hear(message) {
    if (message.type === "save") return this.#store(message.name, message.file);
    if (this.#hasEnded) return;
    switch (message.type) {
      case "progress":
        return this.#view.notices.showLoading(this.#name, message.share);
      case "opened":
        return this.#start(message.facts).catch((error) => this.#fail(messageOf(error)));
      case "status":
        return this.#showStatus(message.status);
      case "sound":
        return this.#playSound(message.samples);
      case "call":
        return this.#answer(message.json, message.isAwaited);
      case "command":
        return this.#command(message.name, message.argument);
      case "callback":
        return this.#addCallback(message.name);
      case "link":
        return this.#link(message.url, message.target);
      case "copy":
        return this.#copy(message.text);
      case "trace":
        return this.#emit("trace", message.text);
      case "log":
        return message.isWarning ? this.#warn(message.text) : console.info("%s: %s", this.#name, message.text);
      case "failure":
        return message.isFinal || !this.#isRunning ? this.#fail(message.text) : this.#pauseFor(message.text);
    }
  }

  /**
   * @template {keyof AcetatePlayerEventMap} Type
   * @param {Type} type
   * @param {AcetatePlayerEventMap[Type]["detail"]} detail
   */
  #emit(type, detail) {
    this.#player.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {Status} status */
  #showStatus(status) {
    const hasMoved = status.frame !== (this.status?.frame ?? 0);
    this.status = status;
    this.#view.showStatus(status);
    if (hasMoved) this.#emit("frame", status.frame);
  }

  /** @param {Float32Array} samples */
  #playSound(samples) {
    if (this.#player.paused || this.#player.muted) return;
    this.#speaker.play(samples);
    const { notices } = this.#view;
    if (!this.#speaker.isBlocked) notices.hide("sound");
    else if (!notices.has("sound") && !this.#player.hasAttribute("quiet")) notices.show("sound", "Click for sound");
  }

  /**
   * @param {string} name
   * @param {string | null} file
   */
  #store(name, file) {
    if (this.#owner === null) return;
    writeSave(this.#owner, name, file).catch((error) => this.#warn(`the game could not be saved: ${messageOf(error)}`));
  }

  /**
   * @param {string} call
   * @param {boolean} isAwaited
   */
  #answer(call, isAwaited) {
    const { name, args } = JSON.parse(call);
    let json = "null";
    try {
      if (this.#permissions.callsPage) json = JSON.stringify(callPage(name, args)) ?? json;
    } catch (error) {
      console.warn("%s: cannot call %s: %s", this.#name, name, messageOf(error));
    }
    if (isAwaited) this.#connection?.post({ type: "answer", json });
  }

  /**
   * @param {string} name
   * @param {string} argument
   */
  #command(name, argument) {
    this.#emit("fscommand", { name, argument });
    const handler = Reflect.get(window, `${this.#player.id || this.#player.getAttribute("name")}_DoFSCommand`);
    if (typeof handler === "function") handler(name, argument);
  }

  /** As in Flash, it becomes a method of the element, but never in place of one. @param {string} name */
  #addCallback(name) {
    if (name in this.#player) return;
    this.#callbacks.push(name);
    Reflect.defineProperty(this.#player, name, { value: this.#player.call.bind(this.#player, name), configurable: true });
  }

  /**
   * @param {string} address
   * @param {string} target
   */
  #link(address, target) {
    const { notices } = this.#view;
    if (this.#permissions.links === "never" || !this.#mayLink) return;
    this.#mayLink = false;
    const link = parseLink(address);
    if (!link) return this.#warn(`only web pages and e-mail are opened, and not ${address.slice(0, 100)}`);
    if (this.#permissions.links === "allow" && navigator.userActivation?.isActive) return openLink(link.href, target);
    notices.show("link", `The movie asks to open ${link.destination}`, {
      Open() {
        notices.hide("link");
        openLink(link.href, "_blank");
      },
      No: () => notices.hide("link"),
    });
  }

  /** Only just after the user has done something in the movie. @param {string} text */
  #copy(text) {
    if (!this.#player.matches(":focus-within") || !navigator.userActivation?.isActive) return;
    const write = async () => navigator.clipboard.writeText(text);
    write().catch(() => this.#warn("the browser does not let this page copy text"));
  }

  /** @param {boolean} isStuck */
  #showStuck(isStuck) {
    if (this.#hasEnded) return;
    if (isStuck) this.#view.notices.show("stuck", "The movie is not responding.", { Stop: () => this.#fail("it was not responding, and you stopped it") });
    else this.#view.notices.hide("stuck");
  }

  /** @param {string} text */
  #warn(text) {
    console.warn("%s: %s", this.#name, text);
    if (!this.#player.hasAttribute("quiet")) this.#view.notices.show("warning", text);
    this.#emit("warning", text);
  }

  /** @param {string} reason */
  #pauseFor(reason) {
    this.#player.pause();
    this.#view.notices.showFailure(`${this.#name} has been paused`, reason, { "Go on": () => this.#player.play() });
    this.#emit("failure", reason);
  }

  /** @param {string} reason */
  #fail(reason) {
    if (this.#hasEnded) return;
    const error = new Error(reason);
    this.#stop(error);
    this.#connection?.terminate(error);
    console.error("%s: %s", this.#name, reason);
    this.#view.notices.clear();
    this.#view.notices.showFailure(`${this.#name} cannot be played`, reason);
    this.#emit("failure", reason);
  }

  /** @param {Error} reason */
  #stop(reason) {
    this.#ending.abort();
    this.#isRunning = false;
    this.#speaker.close();
    this.#settle.reject(reason);
    for (const name of this.#callbacks.splice(0)) Reflect.deleteProperty(this.#player, name);
  }

  /** Lets the movie save, and ends its worker. */
  async close() {
    const reason = new Error("the movie has been closed");
    const wasRunning = this.#isRunning;
    this.#stop(reason);
    // A call that waits for the page would keep the movie from saving.
    this.#connection?.post({ type: "answer", json: "null" });
    if (wasRunning) await this.#connection?.save();
    this.#connection?.terminate(reason);
  }
}

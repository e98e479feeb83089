// In the worker: the one loop that talks to the engine, so that no two requests overlap.

/** @import { Engine } from "./engine.js" */
/** @import { Outlet } from "./outlet.js" */
/** @import { Mode, Request, Status } from "./protocol.js" */

import { addressBeneath, readAll, request } from "./download.js";
import { messageOf } from "./errors.js";

/** A movie that is further behind than this slips, and does not catch up. */
const MOST_TICKS_AT_ONCE = 4;
/** The longest that ticks may follow each other without a picture, or a look at the page's messages. */
const SLICE_MILLISECONDS = 50;
/** Many movies never flush their saved games, and a page that closes gives no time for it. */
const SAVE_MILLISECONDS = 1000;

export class Loop {
  #outlet;
  /** @type {Engine} */
  #engine = () => Promise.reject(new Error("no movie is open"));
  /** @type {URL | null} */
  #folder = null;
  /** @type {Mode} */
  #mode = { isPaused: true, isHeard: true, isSeen: true };
  /** @type {Status | null} */
  #status = null;
  #postedStatus = "";
  /** @type {{ request: Request, id?: number }[]} */
  #inbox = [];
  /** The answers that wait until the picture shows what was asked. @type {(() => void)[]} */
  #answers = [];
  /** @type {Set<Promise<void>>} */
  #downloads = new Set();
  /** @type {[Request, Uint8Array?][]} */
  #arrivals = [];
  /** When the next tick is due. */
  #due = 0;
  #savedAt = 0;
  #isStale = false;
  #isUnsaved = false;
  #wake = () => {};
  /** Timers that follow each other wait 4 ms at least, and a message does not. */
  #alarm = new MessageChannel();

  /** @param {Outlet} outlet */
  constructor(outlet) {
    this.#outlet = outlet;
    this.#alarm.port1.onmessage = () => this.#wake();
  }

  /**
   * @param {Request} request
   * @param {number} [id]
   */
  enqueue(request, id) {
    this.#inbox.push({ request, id });
    this.#wakeSoon();
  }

  /** @param {Mode} mode */
  setMode(mode) {
    if (this.#mode.isPaused) this.#due = performance.now() + this.#tickLength();
    this.#mode = mode;
    this.#wakeSoon();
  }

  /** The messages that are already waiting come first, so that a burst of them leads to one picture. */
  #wakeSoon() {
    this.#alarm.port2.postMessage(null);
  }

  /**
   * Makes the player, again and again until it has the files that the movie needs at once.
   * @param {Engine} engine
   * @param {URL | null} folder
   */
  async start(engine, folder) {
    this.#engine = engine;
    this.#folder = folder;
    for (let isStarted = false; !isStarted; ) {
      await Promise.all(this.#downloads);
      await this.#supplyArrivals();
      this.#outlet.holdLog();
      const { error, value } = await this.#send({ type: "start" });
      if (error) throw new Error(error);
      isStarted = value === true;
    }
    this.#outlet.releaseLog();
    this.#isStale = false;
  }

  async run() {
    for (;;) {
      await this.#supplyArrivals();
      await this.#readInbox();
      if (this.#status?.isSeeking) await this.#seek();
      else if (!this.#mode.isPaused) await this.#play();
      if (!this.#status?.isSeeking) await this.#show();
      this.#postStatus();
      await this.#rest();
    }
  }

  /**
   * @param {Request} request
   * @param {Uint8Array} [file]
   */
  async #send(request, file) {
    const reply = await this.#engine(request, file);
    this.#status = reply.status;
    for (const notice of reply.notices) {
      if (notice.type === "fetch") this.#fetch(notice.url);
      else this.#outlet.post(notice);
    }
    return reply;
  }

  /** A movie that passes a limit is paused under the reason. @param {Request} request */
  async #sendOrPause(request) {
    const { error } = await this.#send(request);
    if (error) {
      this.#mode.isPaused = true;
      this.#outlet.post({ type: "failure", text: error, isFinal: false });
    }
  }

  /** @param {string} url */
  #fetch(url) {
    const read = async () => {
      if (!this.#folder) throw new Error("this movie has no folder to read from");
      return readAll(await request(addressBeneath(url, this.#folder), "manual"));
    };
    const download = read()
      .then((file) => this.#arrivals.push([{ type: "file", url }, file]))
      .catch((error) => this.#arrivals.push([{ type: "file", url, error: messageOf(error) }]))
      .then(() => {
        this.#downloads.delete(download);
        this.#wakeSoon();
      });
    this.#downloads.add(download);
  }

  async #supplyArrivals() {
    for (const [request, file] of this.#arrivals.splice(0)) await this.#send(request, file);
  }

  /** During a seek, all but another seek waits for its end. */
  async #readInbox() {
    for (const message of this.#inbox.splice(0)) {
      const { request, id } = message;
      if (this.#status?.isSeeking && request.type !== "seek" && request.type !== "save") {
        this.#inbox.push(message);
        continue;
      }
      const { error, value } = await this.#send(request);
      this.#isStale = this.#isUnsaved = true;
      if (id === undefined) {
        if (error) this.#outlet.log(true, error);
        continue;
      }
      const answer = () => this.#outlet.post({ type: "done", id, value, error });
      if (request.type === "save") answer();
      else this.#answers.push(answer);
    }
  }

  /** It waits for files, which would otherwise come much later in the movie than they do when it plays. */
  async #seek() {
    const end = performance.now() + SLICE_MILLISECONDS;
    while (this.#status?.isSeeking && this.#downloads.size === 0 && performance.now() < end) await this.#tick(false);
    this.#due = performance.now() + this.#tickLength();
  }

  async #play() {
    const start = performance.now();
    for (let count = 0; count < MOST_TICKS_AT_ONCE && !this.#mode.isPaused; count += 1) {
      const now = performance.now();
      if (now < this.#due || now > start + SLICE_MILLISECONDS) break;
      await this.#tick(this.#mode.isHeard);
      this.#due += this.#tickLength();
    }
    this.#due = Math.max(this.#due, performance.now() - MOST_TICKS_AT_ONCE * this.#tickLength());
  }

  /** @param {boolean} listens */
  async #tick(listens) {
    await this.#sendOrPause({ type: "tick", listens });
    this.#isStale = this.#isUnsaved = true;
  }

  #tickLength() {
    return this.#status ? 1000 / this.#status.frameRate : 0;
  }

  async #show() {
    if (this.#isStale && this.#mode.isSeen) {
      this.#isStale = false;
      await this.#sendOrPause({ type: "draw" });
    }
    if (this.#isUnsaved && performance.now() >= this.#savedAt + SAVE_MILLISECONDS) {
      this.#isUnsaved = false;
      await this.#send({ type: "save" });
      this.#savedAt = performance.now();
    }
    this.#postStatus();
    for (const answer of this.#answers.splice(0)) answer();
  }

  #postStatus() {
    const json = JSON.stringify(this.#status);
    if (this.#status && json !== this.#postedStatus) this.#outlet.post({ type: "status", status: this.#status });
    this.#postedStatus = json;
  }

  /** When there is next something to do, unless a message or a file comes first. */
  #nextWork() {
    if (this.#arrivals.length > 0) return 0;
    if (this.#status?.isSeeking) return this.#downloads.size > 0 ? Infinity : 0;
    if (this.#inbox.length > 0) return 0;
    return Math.min(this.#mode.isPaused ? Infinity : this.#due, this.#isUnsaved ? this.#savedAt + SAVE_MILLISECONDS : Infinity);
  }

  async #rest() {
    const delay = this.#nextWork() - performance.now();
    const timer = delay > 0 && delay < Infinity ? setTimeout(() => this.#wake(), Math.ceil(delay)) : undefined;
    if (delay <= 0) this.#wakeSoon();
    await new Promise((resolve) => (this.#wake = () => resolve(null)));
    clearTimeout(timer);
  }
}

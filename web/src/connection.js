// In the page: one movie's worker.

/** @import { Value } from "../acetate.js" */
/** @import { Request, ToPage, ToWorker } from "./protocol.js" */

const PING_MILLISECONDS = 1000;
/** After so many pings without a word, the movie counts as stuck. */
const PATIENCE = 5;
const CLOSING_MILLISECONDS = 1000;

function startWorker() {
  // Bundlers look for a worker that is written just like this.
  if (new URL(import.meta.url).origin === location.origin) return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  // A worker has to be of the page's own origin, but it may import from another.
  const here = import.meta.url;
  const script = new Blob([`import ${JSON.stringify(new URL("worker.js", here).href)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script), { type: "module" });
}

export class Connection {
  #worker = startWorker();
  /** @type {Map<number, { resolve: (value: Value) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  #lastId = 0;
  #unansweredPings = 0;
  #pinger;
  /** Why it has ended, once it has. @type {Error | null} */
  #end = null;

  /**
   * @param {(message: ToPage) => void} onMessage
   * @param {(isStuck: boolean) => void} onStuck
   */
  constructor(onMessage, onStuck) {
    this.#worker.onerror = (event) => onMessage({ type: "failure", text: event.message ?? "cannot load the player's worker.js", isFinal: true });
    this.#worker.onmessage = (/** @type {MessageEvent<ToPage>} */ { data }) => {
      if (this.#end) return;
      if (this.#unansweredPings >= PATIENCE) onStuck(false);
      this.#unansweredPings = 0;
      if (data.type !== "done") return onMessage(data);
      const waiter = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if (data.error === null) waiter?.resolve(data.value);
      else waiter?.reject(new Error(data.error));
    };
    this.#pinger = setInterval(() => {
      this.post({ type: "ping" });
      this.#unansweredPings += 1;
      if (this.#unansweredPings === PATIENCE) onStuck(true);
    }, PING_MILLISECONDS);
  }

  /**
   * @param {ToWorker} message
   * @param {Transferable[]} transfer
   */
  post(message, transfer = []) {
    this.#worker.postMessage(message, transfer);
  }

  /** @param {Request} request */
  tell(request) {
    this.post({ type: "request", request });
  }

  /**
   * @param {Request} request
   * @returns {Promise<Value>}
   */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (this.#end) throw this.#end;
      this.#lastId += 1;
      // What JSON cannot hold is refused here, where the caller hears of it.
      this.post({ type: "request", request: JSON.parse(JSON.stringify(request)), id: this.#lastId });
      this.#waiting.set(this.#lastId, { resolve, reject });
    });
  }

  /** Gives the movie a moment to save. */
  async save() {
    const saved = this.ask({ type: "save" }).catch(() => {});
    await Promise.race([saved, new Promise((resolve) => setTimeout(resolve, CLOSING_MILLISECONDS))]);
  }

  /** @param {Error} reason */
  terminate(reason) {
    this.#end ??= reason;
    this.#worker.terminate();
    clearInterval(this.#pinger);
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }
}

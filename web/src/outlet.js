// In the worker: where a movie's pictures, sound, calls and warnings go.

/** @import { Box, Surroundings } from "./engine.js" */
/** @import { ToPage } from "./protocol.js" */

import { messageOf } from "./errors.js";
import { fetchFont } from "./fonts.js";

const MOST_LOG_LINES = 200;
const LONGEST_LOG_LINE = 1000;
/** The page's thread runs each call, so those that nothing slows down are rationed. */
const MOST_UNAWAITED_CALLS_A_SECOND = 2000;

/** @implements {Surroundings} */
export class Outlet {
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  #context = null;
  /** @type {Set<string>} */
  #logged = new Set();
  /** The lines that wait to be posted or dropped. @type {[boolean, string][] | null} */
  #heldLog = null;
  /** @type {(json: string) => void} */
  #onAnswer = () => {};
  #calls = { second: 0, count: 0 };
  #hasSounded = false;

  /**
   * @param {ToPage} message
   * @param {Transferable[]} transfer
   */
  post(message, transfer = []) {
    self.postMessage(message, { transfer });
  }

  /** @param {OffscreenCanvas} canvas */
  useCanvas(canvas) {
    this.#context = canvas.getContext("2d");
  }

  /**
   * @param {Uint8ClampedArray<ArrayBuffer>} pixels
   * @param {number} width
   * @param {number} height
   * @param {Box} changed
   */
  paint(pixels, width, height, changed) {
    if (!this.#context) return;
    const { canvas } = this.#context;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context.putImageData(new ImageData(pixels, width, height), 0, 0, ...changed);
  }

  /** A silent movie never opens the sound device. @param {Float32Array} samples */
  play(samples) {
    this.#hasSounded ||= samples.some((sample) => sample !== 0);
    if (!this.#hasSounded) return;
    const copy = samples.slice();
    this.post({ type: "sound", samples: copy }, [copy.buffer]);
  }

  /** @param {string} name */
  font(name) {
    try {
      return fetchFont(name);
    } catch (error) {
      this.log(true, `cannot load the font ${name}: ${messageOf(error)}`);
      return new Uint8Array();
    }
  }

  /**
   * @param {string} json
   * @param {boolean} isAwaited
   * @returns {Promise<string> | void}
   */
  call(json, isAwaited) {
    const second = Math.floor(performance.now() / 1000);
    this.#calls = { second, count: second === this.#calls.second ? this.#calls.count + 1 : 1 };
    if (!isAwaited && this.#calls.count > MOST_UNAWAITED_CALLS_A_SECOND) {
      return this.log(true, "the movie calls the page too often, and some calls are dropped");
    }
    this.post({ type: "call", json, isAwaited });
    if (isAwaited) return new Promise((resolve) => (this.#onAnswer = resolve));
  }

  /** @param {string} json */
  answer(json) {
    this.#onAnswer(json);
  }

  /**
   * Says each line once.
   * @param {boolean} isWarning
   * @param {string} line
   */
  log(isWarning, line) {
    const text = line.slice(0, LONGEST_LOG_LINE);
    if (this.#heldLog) {
      this.#heldLog.push([isWarning, text]);
    } else if (this.#logged.size < MOST_LOG_LINES && !this.#logged.has(text)) {
      this.#logged.add(text);
      this.post({ type: "log", isWarning, text });
    }
  }

  /** Holds lines back from now on, and drops those that are held already. */
  holdLog() {
    this.#heldLog = [];
  }

  releaseLog() {
    const held = this.#heldLog ?? [];
    this.#heldLog = null;
    for (const [isWarning, text] of held) this.log(isWarning, text);
  }
}

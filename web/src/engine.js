// The WebAssembly module, as something that answers requests. crates/web/src/exports.rs is the other side.

/** @import { Reply, Request } from "./protocol.js" */

/**
 * What the module needs while it works.
 * @typedef {object} Surroundings
 * @property {(name: string) => Uint8Array} font A bundled font's file, which is empty if it cannot be had.
 * @property {(json: string, isAwaited: boolean) => Promise<string> | void} call Calls the page.
 * @property {(pixels: Uint8ClampedArray<ArrayBuffer>, width: number, height: number, changed: Box) => void} paint
 * @property {(samples: Float32Array) => void} play The samples last only for the call, as the pixels do.
 * @property {(isWarning: boolean, text: string) => void} log
 * @typedef {[left: number, top: number, width: number, height: number]} Box
 * @typedef {(request: Request, file?: Uint8Array) => Promise<Reply>} Engine One request at a time. Once it throws, it is dead.
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * @param {WebAssembly.Module} module
 * @param {Surroundings} surroundings
 * @param {boolean} awaitsCalls Whether the movie is to wait for the page's answers, where the browser can do that.
 * @returns {Promise<Engine>}
 */
export async function startEngine(module, surroundings, awaitsCalls) {
  /** @type {Uint8Array[]} */
  const announced = [];
  let reply = "";
  let panic = "";

  // Addresses past 2 GiB come as negative numbers.
  /** @type {(address: number, length: number) => string} */
  const text = (address, length) => decoder.decode(new Uint8Array(memory.buffer, address >>> 0, length));
  /** @type {(bytes: Uint8Array) => number} */
  const announce = (bytes) => {
    announced.push(bytes);
    return bytes.length;
  };
  /** @type {(address: number, length: number) => Promise<number>} */
  const callAndWait = async (address, length) => announce(encoder.encode((await surroundings.call(text(address, length), true)) ?? ""));

  /** @type {Record<string, (...args: number[]) => number | void>} */
  const imports = {
    take: (address) => new Uint8Array(memory.buffer).set(announced.shift() ?? [], address >>> 0),
    reply: (address, length) => void (reply = text(address, length)),
    panic: (address, length) => void (panic = text(address, length)),
    font: (address, length) => announce(surroundings.font(text(address, length))),
    log: (isWarning, address, length) => surroundings.log(isWarning !== 0, text(address, length)),
    play: (address, count) => surroundings.play(new Float32Array(memory.buffer, address >>> 0, count)),
    paint(address, width, height, left, top, right, bottom) {
      const pixels = new Uint8ClampedArray(memory.buffer, address >>> 0, width * height * 4);
      surroundings.paint(pixels, width, height, [left, top, right - left, bottom - top]);
    },
    call(address, length) {
      surroundings.call(text(address, length), false);
      return announce(encoder.encode("null"));
    },
  };
  const suspending = awaitsCalls && WebAssembly.Suspending && { call: new WebAssembly.Suspending(callAndWait) };
  const { exports } = await WebAssembly.instantiate(module, { worker: { ...imports, ...suspending } });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const exported = /** @type {(requestLength: number, fileLength: number) => void} */ (exports.handle);
  const handle = suspending ? WebAssembly.promising(exported) : exported;

  return async (request, file = new Uint8Array()) => {
    try {
      await handle(announce(encoder.encode(JSON.stringify(request))), announce(file));
    } catch (cause) {
      throw new Error(`the player has had to stop: ${panic || cause}`, { cause });
    }
    return JSON.parse(reply);
  };
}

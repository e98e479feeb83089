// The web player's module, with files from the disk and a picture in memory.

import fs from "node:fs";
import path from "node:path";

import { startEngine } from "../../web/src/engine.js";
import { BUILT } from "./site.js";

const module = await WebAssembly.compile(fs.readFileSync(path.join(BUILT, "acetate.wasm")));

/** @param {string} movie */
export async function playHeadless(movie) {
  let picture = { width: 0, height: 0, data: new Uint8ClampedArray() };
  let ticks = 0;
  /** @type {import("../../web/src/engine.js").Surroundings} */
  const surroundings = {
    font: (name) => fs.readFileSync(path.join(BUILT, "fonts", `${name}.ttf`)),
    paint: (pixels, width, height) => void (picture = { width, height, data: pixels.slice() }),
    call() {},
    play() {},
    log() {},
  };
  const engine = await startEngine(module, surroundings, false);

  /** @type {import("../../web/src/engine.js").Engine} */
  async function send(request, file) {
    const reply = await engine(request, file);
    if (reply.error) throw new Error(reply.error);
    for (const notice of reply.notices) {
      if (notice.type !== "fetch") continue;
      const file = path.join(path.dirname(movie), notice.url);
      if (fs.existsSync(file)) await send({ type: "file", url: notice.url }, fs.readFileSync(file));
      else await send({ type: "file", url: notice.url, error: "there is no such file" });
    }
    return reply;
  }

  await send({ type: "open", name: path.basename(movie) }, fs.readFileSync(movie));
  while (!(await send({ type: "start" })).value);

  return {
    /**
     * @param {number} tick
     * @param {{ width: number, height: number }} size
     */
    async pictureAt(tick, { width, height }) {
      if (ticks === 0) await send({ type: "resize", width, height, pixelRatio: 1 });
      for (; ticks < tick; ticks += 1) await send({ type: "tick", listens: false });
      await send({ type: "draw" });
      return picture;
    },
  };
}

// The worker's entry: it opens one movie, and passes the page's messages on to the loop that plays it.

/** @import { MovieFacts } from "../acetate.js" */
/** @import { Source, ToWorker } from "./protocol.js" */

import { folderOf, readAll, request } from "./download.js";
import { startEngine } from "./engine.js";
import { messageOf } from "./errors.js";
import { Loop } from "./loop.js";
import { Outlet } from "./outlet.js";

const outlet = new Outlet();
const loop = new Loop(outlet);

async function compile() {
  try {
    // Streaming would need the server to know the file's type.
    const response = await request(new URL("../acetate.wasm", import.meta.url), "follow");
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot load the player, which needs WebAssembly with SIMD: ${messageOf(cause)}`, { cause });
  }
}

/** @param {Source} source */
async function download({ movie, base, mayLoad }) {
  try {
    const response = typeof movie === "string" ? await request(movie, "follow") : movie;
    const file = await readAll(response, (share) => outlet.post({ type: "progress", share }));
    const address = base ?? (response instanceof Response ? response.url : "");
    return { file, folder: mayLoad ? folderOf(address) : null };
  } catch (cause) {
    throw new Error(`cannot load the movie: ${messageOf(cause)}`, { cause });
  }
}

/** @param {Extract<ToWorker, { type: "open" }>} message */
async function play({ source, settings, canvas }) {
  outlet.useCanvas(canvas);
  const [module, { file, folder }] = await Promise.all([compile(), download(source)]);
  const engine = await startEngine(module, outlet, settings.callsPage ?? false);
  const { error, value } = await engine({ type: "open", ...settings }, file);
  if (error) throw new Error(error);
  await loop.start(engine, folder);
  outlet.post({ type: "opened", facts: /** @type {MovieFacts} */ (/** @type {unknown} */ (value)) });
  await loop.run();
}

self.addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  switch (data.type) {
    case "open":
      return play(data).catch((error) => outlet.post({ type: "failure", text: messageOf(error), isFinal: true }));
    case "request":
      return loop.enqueue(data.request, data.id);
    case "mode":
      return loop.setMode(data.mode);
    case "answer":
      return outlet.answer(data.json);
    case "ping":
      return outlet.post({ type: "pong" });
  }
});

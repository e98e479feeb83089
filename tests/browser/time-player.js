// Times the web player's frames in Chromium beside `acetate bench` on one thread, and weighs its download.
// Usage: ACETATE=target/release/acetate node tests/browser/time-player.js MOVIE...

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";

import { launch } from "./browser.js";
import { BUILT, inRepository, serve } from "./site.js";

const FRAMES = 100;
const ROUNDS = 3;

/**
 * In the page: the median milliseconds of a tick, its drawing and its copying to a canvas.
 * @param {{ movie: string, frames: number, width: number, height: number }} job
 */
async function timeInPage({ movie, frames, width, height }) {
  const load = (/** @type {string} */ name) => import(`/src/${name}.js`);
  const [{ startEngine }, { Outlet }] = await Promise.all([load("engine"), load("outlet")]);
  const bytes = async (/** @type {string} */ address) => new Uint8Array(await (await fetch(address)).arrayBuffer());
  const outlet = new Outlet();
  outlet.useCanvas(new OffscreenCanvas(width, height));
  // Only a worker can wait for a file's bytes, but anything can wait for its text.
  outlet.font = (/** @type {string} */ name) => {
    const request = new XMLHttpRequest();
    request.open("GET", `/fonts/${name}.ttf`, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
  };
  const engine = await startEngine(await WebAssembly.compile(await bytes("/acetate.wasm")), outlet, false);
  await engine({ type: "open", forcePlay: true }, await bytes(movie));
  await engine({ type: "start" });
  await engine({ type: "resize", width, height, pixelRatio: 1 });
  const times = [];
  for (let frame = 0; frame < frames; frame += 1) {
    const start = performance.now();
    await engine({ type: "tick", listens: false });
    await engine({ type: "draw" });
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return times.slice(1).sort((a, b) => a - b)[Math.floor((frames - 1) / 2)];
}

const site = await serve({ "/": BUILT });
const browser = await launch("chromium");
const page = await browser.newPage();
await page.goto(`${site.origin}/index.html`);

for (const movie of process.argv.slice(2)) {
  site.pages.set("/movie.swf", fs.readFileSync(movie));
  const flags = ["--frames", String(FRAMES), "--size", "1280x720", "--threads", "1", "--force-play", "--json", "--quiet"];
  let native = Infinity;
  let web = Infinity;
  for (let round = 0; round < ROUNDS; round += 1) {
    const report = JSON.parse(execFileSync(process.env.ACETATE ?? inRepository("target/release/acetate"), ["bench", movie, ...flags], { encoding: "utf8" }));
    native = Math.min(native, report.median_ms);
    web = Math.min(web, await page.evaluate(timeInPage, { movie: "/movie.swf", frames: FRAMES, width: report.width, height: report.height }));
  }
  console.log(`${movie}: native ${native.toFixed(1)} ms, web ${web.toFixed(1)} ms, ${(web / native).toFixed(1)} times`);
}
await browser.close();

const scripts = fs.readdirSync(path.join(BUILT, "src")).filter((name) => name.endsWith(".js"));
const files = ["acetate.wasm", "acetate.js", ...scripts.map((name) => `src/${name}`)].map((name) => fs.readFileSync(path.join(BUILT, name)));
/** @param {(file: Buffer) => Buffer} pack */
const weigh = (pack) => `${(files.reduce((sum, file) => sum + pack(file).length, 0) / 1e6).toFixed(2)} MB`;
console.log(`Download: ${weigh((file) => file)}, gzip ${weigh((file) => zlib.gzipSync(file, { level: 9 }))}, Brotli ${weigh(zlib.brotliCompressSync)}`);

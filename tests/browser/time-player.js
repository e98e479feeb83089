// Times the web player's frames in Chromium beside `acetate bench` on one thread, and weighs its download.
// It counts the processor's time, which other work on the machine disturbs far less than the clock's.
// Usage: ACETATE=target/release/acetate node tests/browser/time-player.js MOVIE...

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";

import { launch } from "./browser.js";
import { BUILT, inRepository, serve } from "./site.js";

const FRAMES = 100;
const ROUNDS = 2;
const SIZE = { width: 1280, height: 720 };

/**
 * In the page: shows the movie's first frame, and returns a function that shows more.
 * @param {typeof SIZE} size
 */
async function openInPage({ width, height }) {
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
  await engine({ type: "open", forcePlay: true }, await bytes("/movie.swf"));
  await engine({ type: "start" });
  await engine({ type: "resize", width, height, pixelRatio: 1 });
  const show = async (/** @type {number} */ frames) => {
    for (let frame = 0; frame < frames; frame += 1) {
      await engine({ type: "tick", listens: false });
      await engine({ type: "draw" });
    }
  };
  await show(1);
  return show;
}

/**
 * The seconds that the program takes for so many frames.
 * @param {string} movie
 * @param {number} frames
 */
function timeProgram(movie, frames) {
  const program = process.env.ACETATE ?? inRepository("target/release/acetate");
  const flags = ["--frames", String(frames), "--size", `${SIZE.width}x${SIZE.height}`, "--threads", "1", "--force-play", "--quiet"];
  const { status, stderr } = spawnSync("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$@"', "-", program, "bench", movie, ...flags], { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  const [user, system] = stderr.split(" ").map(Number);
  return user + system;
}

const site = await serve({ "/": BUILT });
const browser = await launch("chromium");
const page = await browser.newPage();
await page.goto(`${site.origin}/index.html`);

const devTools = await page.createCDPSession();
await devTools.send("Performance.enable", { timeDomain: "threadTicks" });

async function threadSeconds() {
  const { metrics } = await devTools.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;
}

for (const movie of process.argv.slice(2)) {
  site.pages.set("/movie.swf", fs.readFileSync(movie));
  let native = Infinity;
  let web = Infinity;
  for (let round = 0; round < ROUNDS; round += 1) {
    native = Math.min(native, timeProgram(movie, FRAMES + 1) - timeProgram(movie, 1));
    const show = await page.evaluateHandle(openInPage, SIZE);
    const start = await threadSeconds();
    await show.evaluate((show, frames) => show(frames), FRAMES);
    web = Math.min(web, (await threadSeconds()) - start);
  }
  const perFrame = (/** @type {number} */ seconds) => `${((1000 * seconds) / FRAMES).toFixed(1)} ms`;
  console.log(`${path.basename(movie)}: native ${perFrame(native)}, web ${perFrame(web)}, ${(web / native).toFixed(1)} times`);
}
await browser.close();

const scripts = fs.readdirSync(path.join(BUILT, "src")).filter((name) => name.endsWith(".js"));
const files = ["acetate.wasm", "acetate.js", ...scripts.map((name) => `src/${name}`)].map((name) => fs.readFileSync(path.join(BUILT, name)));
/** @param {(file: Buffer) => Buffer} pack */
const weigh = (pack) => `${(files.reduce((sum, file) => sum + pack(file).length, 0) / 1e6).toFixed(2)} MB`;
console.log(`Download: ${weigh((file) => file)}, gzip ${weigh((file) => zlib.gzipSync(file, { level: 9 }))}, Brotli ${weigh(zlib.brotliCompressSync)}`);

// How long reports take to show their first picture, and then each next case's.
// Usage: node time.js chromium|firefox-esr REPORT.html...
// It only watches the canvas, so it can time the report of any release.

import { pathToFileURL } from "node:url";

import { launch } from "./browser.js";

const ROUNDS = 5;

/** Runs in the page, and notes when the frame after each painted picture is done. */
function watchCanvas() {
  const prototype = CanvasRenderingContext2D.prototype;
  const drawImage = prototype.drawImage;
  /** @this {CanvasRenderingContext2D} @param {unknown[]} values */
  prototype.drawImage = function (...values) {
    Reflect.apply(drawImage, this, values);
    const note = () => (document.body.dataset.painted ||= String(performance.now()));
    if (this.canvas.id === "picture") requestAnimationFrame(() => setTimeout(note));
  };
  addEventListener("keydown", () => Object.assign(document.body.dataset, { painted: "", asked: performance.now() }), true);
}

/** @param {import("puppeteer-core").Page} page */
async function timeToPicture(page) {
  await page.waitForFunction(() => document.body?.dataset.painted, { polling: 200, timeout: 0 });
  const time = await page.evaluate(() => Number(document.body.dataset.painted) - Number(document.body.dataset.asked ?? 0));
  await new Promise((done) => setTimeout(done, 1000));
  return time;
}

/** @param {number[]} times */
function median(times) {
  return Math.round(times.sort((a, b) => a - b)[times.length >> 1]);
}

const [program, ...files] = process.argv.slice(2);
const browser = await launch(program);
const reports = files.map((file) => ({ file, first: /** @type {number[]} */ ([]), next: /** @type {number[]} */ ([]) }));
for (let round = 0; round < ROUNDS; round++) {
  for (const { file, first, next } of reports) {
    const page = await browser.newPage();
    await page.setViewport({ width: 1400, height: 800 });
    await page.evaluateOnNewDocument(watchCanvas);
    await page.goto(pathToFileURL(file).href, { timeout: 0 });
    first.push(await timeToPicture(page));
    await page.keyboard.press("j");
    next.push(await timeToPicture(page));
    await page.close();
  }
}
await browser.close();
for (const { file, first, next } of reports) console.log(`${file}: the page ${median(first)} ms, the next case ${median(next)} ms`);

// The report, used as a person would. BROWSER names the browser, and ACETATE the program.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, beforeEach, describe, it } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, settled } from "./browser.js";
import { HOSTILE, LONG_LINE, deskWithReport } from "./suite.js";

const desk = deskWithReport();
const browser = await launch(process.env.BROWSER ?? "chromium");
const DOT = "#case=all/cases/blend/dot&frame=1";
const PHONE = { width: 390, height: 720, hasTouch: true };

/** @type {import("puppeteer-core").Page} */
let page;
/** @type {unknown[]} */
let errors;

/** @param {string} hash @param {import("puppeteer-core").Viewport} viewport */
async function open(hash, viewport = { width: 1400, height: 800 }, file = "report.html") {
  await page.setViewport(viewport);
  await page.goto("about:blank");
  await page.goto(pathToFileURL(desk.path(file)).href + hash);
  await settled(page);
}

/** @param {string} selector */
const texts = (selector) => page.$$eval(selector, (all) => all.map((it) => it.textContent ?? ""));
/** @param {string} selector */
const text = async (selector) => (await texts(selector)).join("\n");
const values = async () => (await texts("#pixel > span")).join(" | ").replace(/ +/g, " ");
const rowNames = () => page.$$eval("#cases a", (all) => all.map((it) => it.title.replace("all/cases/", "")));

/** Waits for the address to have these fields. @param {Record<string, string | null>} fields */
async function addressHas(fields) {
  /** @param {Record<string, string | null>} wanted */
  const holds = (wanted) => Object.entries(wanted).every(([key, value]) => new URLSearchParams(location.hash.slice(1)).get(key) === value);
  await page.waitForFunction(holds, { polling: 20, timeout: 10_000 }, fields).catch(async () => {
    assert.fail(`${await page.evaluate(() => location.hash)} lacks ${JSON.stringify(fields)}`);
  });
  await settled(page);
}

/** @param {import("puppeteer-core").KeyInput[]} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

/** @param {string} name */
const tool = (name) => `#tools button[name="${name}"]`;

async function canvasBox() {
  const box = await page.$eval("#picture", (it) => it.getBoundingClientRect().toJSON());
  return { ...box, middleX: box.x + box.width / 2, middleY: box.y + box.height / 2 };
}

/** The colour on the screen, a little off the canvas's middle. @param {number} right */
function shownColor(right = 18) {
  return page.$eval("canvas#picture", (it, right) => [...(it.getContext("2d")?.getImageData(it.width / 2 + right, it.height / 2 + 18, 1, 1).data ?? [])], right);
}

/** @param {-1 | 1} steps */
const travel = (steps) => page.evaluate((steps) => history.go(steps), steps);

describe("the report", () => {
  beforeEach(async () => {
    page = await browser.newPage();
    errors = [];
    page.on("pageerror", (error) => errors.push(error));
  });

  afterEach(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });

  after(async () => {
    await browser.close();
    desk.remove();
  });

  it("opens the case, frame, view and pixel that a link names", async () => {
    await open("#case=all/cases/frames&frame=7&view=heat&pixel=21,12");
    assert.equal(await text("#name"), "frames");
    assert.match(await text("#verdict"), /^Frame 7: 100 wrong pixels/);
    assert.equal(await text("#tools [aria-pressed=true]"), "4Heat map\nCChecker");
    assert.match(await values(), /^21, 12/);
    await open("#case=nowhere&zoom=x&pixel=,&view=1&nth=9");
    assert.match(await text("#verdict"), /no case nowhere/);
  });

  it("keeps the place in the address, through a reload, Back and Forward", async () => {
    await open(DOT);
    await press("w", "2");
    await addressHas({ view: "flip", pixel: "20,10", zoom: "64" });
    await page.reload();
    await settled(page);
    assert.deepEqual(await shownColor(), desk.pixel("now.png", 20, 10));

    await page.click('#cases a[title$="/trace"]');
    await addressHas({ case: "all/cases/trace", pixel: null });
    await travel(-1);
    await addressHas({ case: "all/cases/blend/dot", view: "flip", pixel: "20,10" });
    assert.deepEqual([await text("#name"), await shownColor()], ["blend/dot", desk.pixel("now.png", 20, 10)]);
    await travel(1);
    await addressHas({ case: "all/cases/trace" });
    assert.equal(await text("#name"), "trace");
  });

  it("shows the values that the PNGs hold, translucent or not", async () => {
    for (const [x, y] of [[0, 0], [3, 0], [9, 4], [15, 15]]) {
      await open(`#case=veil&pixel=${x},${y}`);
      const [expected, actual] = ["all/cases/veil/flash.png", "veil.png"].map((file) => desk.pixel(file, x, y).join(" "));
      assert.equal(await values(), `${x}, ${y} | expected ${expected} | actual ${actual}`);
    }
  });

  it("shows one wrong pixel of a large picture, and all of its values when asked", async () => {
    await open("#view=heat", { width: 800, height: 700 }, "large.html");
    await page.evaluate(() => (location.hash = "#view=heat&at=960,540&zoom=0.25"));
    await addressHas({ zoom: "0.25" });
    const reddest = await page.$eval("canvas#picture", (it) => {
      const { data } = it.getContext("2d")?.getImageData(it.width / 2 - 3, it.height / 2 - 3, 6, 6) ?? { data: [] };
      return Math.max(...[...data].filter((_, at) => at % 4 === 0));
    });
    assert.ok(reddest > 60, String(reddest));
    for (const [x, y] of [[960, 540], [1920, 1079], [700, 333]]) {
      await open(`#pixel=${x},${y}`, undefined, "large.html");
      const [expected, actual] = ["large/frame-1.png", "large.png"].map((file) => desk.pixel(file, x, y).join(" "));
      assert.equal(await values(), `${x}, ${y} | expected ${expected} | actual ${actual}`);
    }
    await open("#view=flip", undefined, "large.html");
    await press("w");
    assert.deepEqual(await shownColor(), [255, 0, 0, 255]);
  });

  it("flips, swipes, fits and finds the worst pixel by mouse", async () => {
    const [expected, actual] = ["old.png", "now.png"].map((file) => desk.pixel(file, 20, 10));
    await open(DOT);
    await page.click(tool("Worst pixel"));
    await page.click(tool("Flip"));
    assert.deepEqual(await shownColor(), actual);
    await page.click(tool("Flip"));
    assert.deepEqual(await shownColor(), expected);
    await press(" ");
    assert.deepEqual(await shownColor(), actual);

    await page.click(tool("Swipe"));
    assert.deepEqual(await shownColor(), actual);
    const { middleX, middleY } = await canvasBox();
    await page.mouse.move(middleX, middleY);
    await page.mouse.down();
    await page.mouse.move(middleX + 200, middleY, { steps: 4 });
    await page.mouse.up();
    assert.deepEqual(await shownColor(), expected);
    await page.mouse.click(middleX + 64, middleY - 64);
    await addressHas({ pixel: "21,9" });
    assert.match(await text(".step code"), /--pixel 21,9 -o/);

    await page.click(tool("Heat map"));
    assert.equal((await shownColor())[0], 255);
    await page.click(tool("Fit"));
    await addressHas({ zoom: null });
  });

  it("pans and chooses a pixel by key, and keeps its place through a resize and a change of view", async () => {
    await open(`${DOT}&at=30,20&zoom=30`);
    await press("ArrowRight", "ArrowUp", "+");
    await addressHas({ at: "32,18", zoom: "60" });
    await page.setViewport({ width: 1200, height: 700 });
    await press("3");
    await addressHas({ view: "swipe", at: "32,18", zoom: "60" });
    await page.keyboard.down("Shift");
    await press("ArrowLeft", "ArrowLeft");
    await page.keyboard.up("Shift");
    await addressHas({ pixel: "31,18" });
  });

  it("filters by state and by text, and Enter opens the first match", async () => {
    const failing = ["typo", "lost", "small", "veil", "blend/dot", "frames", "frames", "trace", HOSTILE];
    await open("");
    await page.click('#states [value="failing"]');
    assert.deepEqual(await rowNames(), failing);
    await page.click('#states [value="known-failure"]');
    await addressHas({ state: "known-failure", case: "all/cases/known" });
    assert.deepEqual(await rowNames(), ["known"]);
    assert.match(await text("#verdict"), /Known to fail: waits for the new blur/);
    await travel(-1);
    await addressHas({ state: "failing" });
    assert.deepEqual(await rowNames(), failing);

    await open("");
    await press("/");
    await page.keyboard.type("Failed");
    assert.deepEqual(await rowNames(), failing);
    await page.keyboard.type(" fra");
    await press("Enter", "j", "j");
    await addressHas({ case: "all/cases/frames", frame: "7", filter: "Failed fra" });
  });

  it("reaches the end of a long list", async () => {
    await open("#case=fine-248");
    await press("j");
    assert.equal(await page.$eval("#cases [aria-current]", (it) => it.textContent), "fine-249passed");
    await open("");
    await page.waitForFunction(() => {
      document.getElementById("cases")?.scrollBy(0, 1e6);
      return document.querySelector('#cases a[title$="fine-249"]');
    });
  });

  it("shows the blamed group's buffers, and the worst pixel's history", async () => {
    await open(`${DOT}&view=group&pixel=20,10`);
    assert.equal(await text("#blame"), "Group /glass/tint/dot: its mode was multiply and is now screen");
    assert.equal(await values(), "20, 10 | source 255 128 0 255 | backdrop 128 128 128 255 | result 255 192 128 255");
    assert.deepEqual(await texts(".touch b"), ["background", "draw", "draw", "screen", "layer"]);
    assert.match(await text("#details"), /\/ghost: hidden/);
    assert.match(await text("#unused"), /forgotten\.png/);
  });

  it("shows named references side by side, and a tolerance's reason", async () => {
    await open("#case=shaders&pixel=20,10");
    const [old, now] = ["old.png", "now.png"].map((file) => desk.pixel(file, 20, 10).join(" "));
    assert.equal(await values(), `20, 10 | expected ${now} | actual ${now} | Our shader ${now} | Ruffle ${old}`);
    assert.match(await text("#details"), /Ruffle: 100 wrong pixels/);
    await open("#case=veil");
    assert.match(await text("#details"), /Flash dithers/);
  });

  it("shows a trace as a diff with context, uncut", async () => {
    await open("#case=trace");
    assert.deepEqual(await texts("#trace td:last-child"), ["c", "d", "e", `${LONG_LINE} old end`, `${LONG_LINE} new end`, "f", "g", "h"]);
    assert.deepEqual(await texts("#trace mark"), ["old", "new"]);
    assert.equal((await canvasBox()).height, 0);
  });

  it("gives every state commands that work, and names stay text", async () => {
    await open("");
    for (let step = 0; step < 12; step++) {
      const commands = await texts(".step code");
      assert.ok(commands.length > 0, await text("#name"));
      for (const command of commands.filter((it) => !/ view | --accept/.test(it))) {
        const { status, stderr } = desk.shell(command);
        assert.equal(status, command.startsWith("acetate check") ? 1 : 0, `${command}: ${stderr}`);
      }
      await press("j");
    }
    await open("#case=veil");
    assert.match(await text(".step"), /by flash.*--accept --force/);

    await open(`#case=${encodeURIComponent(`all/cases/${HOSTILE}`)}`);
    assert.equal(await text("#name"), HOSTILE);
    await page.click(".step:last-of-type button");
    await page.waitForFunction(() => /Copied|Selected/.test(document.getElementById("details")?.textContent ?? ""));
    assert.equal(desk.shell(await text(".step:last-of-type code")).status, 0);
    assert.ok(fs.existsSync(desk.path(`all/cases/${HOSTILE}/<script>.png`)) && !fs.existsSync(desk.path("attacked")));
    assert.equal(await page.evaluate(() => "attacked" in window), false);
  });

  it("says so if its file is cut off", async () => {
    const whole = fs.readFileSync(desk.path("report.html"), "utf8");
    desk.write("cut.html", whole.slice(0, whole.indexOf('id="exhibit-0"') + 100));
    await open(DOT, undefined, "cut.html");
    assert.match(await text("#verdict"), /cut off/);
  });

  it("works by touch in a phone's window", async () => {
    await open("", PHONE);
    await page.tap("#open-list");
    await page.tap('#cases a[title$="/dot"]');
    await addressHas({ case: "all/cases/blend/dot" });
    const box = await canvasBox();
    assert.ok(box.width > 0.9 * PHONE.width && box.height >= 300 && box.bottom <= PHONE.height, JSON.stringify(box));
    assert.ok(await page.$eval("main", (it) => it.scrollWidth <= it.clientWidth));

    await page.tap(tool("Flip"));
    await page.tap(tool("Worst pixel"));
    const { middleX, middleY } = await canvasBox();
    await page.touchscreen.tap(middleX + 64, middleY);
    await addressHas({ pixel: "21,10", at: "20.5,10.5" });

    const finger = await page.touchscreen.touchStart(middleX, middleY);
    await finger.move(middleX - 64, middleY);
    await finger.end();
    await addressHas({ at: "21.5,10.5" });

    const left = await page.touchscreen.touchStart(middleX - 80, middleY);
    const right = await page.touchscreen.touchStart(middleX + 80, middleY);
    await right.move(middleX, middleY);
    await right.end();
    await left.end();
    await addressHas({ zoom: "32", pixel: "21,10" });
  });
});

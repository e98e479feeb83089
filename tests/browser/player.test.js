// The web player that `tools/web` has built, used as a person or a page would. BROWSER names the browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, beforeEach, describe, it } from "node:test";
import { setTimeout as delay } from "node:timers/promises";

import { PNG } from "pngjs";

import { launch } from "./browser.js";
import { BUILT, differingPixels, inRepository, nativePicture, serve } from "./site.js";

/** @import { AcetatePlayer } from "../../web/acetate.js" */

const MOVIES = inRepository("tests/browser/movies");
const FORMS = { "ActionScript 2": "form2.swf", "ActionScript 3": "Form3.swf" };
const BUTTON = /** @type {const} */ ([50, 25]);
const FIELD = /** @type {const} */ ([100, 92]);

const site = await serve({ "/movies/": MOVIES, "/": BUILT });
const otherSite = await serve({ "/movies/": MOVIES, "/": BUILT }, { "access-control-allow-origin": "*" });
const browser = await launch(process.env.BROWSER ?? "chromium");

/** @type {import("puppeteer-core").Page} */
let page;
/** @type {import("puppeteer-core").JSHandle<AcetatePlayer>} */
let player;
/** @type {unknown[]} */
let errors;

beforeEach(async () => {
  page = await (await browser.createBrowserContext()).newPage();
  errors = [];
  page.on("pageerror", (error) => errors.push(error));
  site.requests.length = otherSite.requests.length = 0;
});
afterEach(async () => {
  await page.browserContext().close();
  assert.deepEqual(errors, []);
});
after(() => browser.close());

/** Finds the page's player, and waits until it plays or has failed. */
async function findPlayer() {
  await page.waitForFunction(() => document.querySelector("acetate-player")?.shadowRoot);
  player = await page.evaluateHandle(() => /** @type {AcetatePlayer} */ (document.querySelector("acetate-player")));
  await player.evaluate((it) => it.ready.catch(() => {}));
}

/** @param {string} body */
async function open(body, script = "/acetate.js") {
  site.pages.set("/page.html", `<!doctype html><script type="module" src="${script}"></script><body style="margin: 0">${body}`);
  await page.goto(`${site.origin}/page.html`);
  await findPlayer();
}

const openForm = (attributes = "", movie = "form2.swf") => open(`<acetate-player src="movies/${movie}" ${attributes}></acetate-player>`);

/** @type {(path: string) => Promise<unknown>} */
const get = (path) => player.evaluate((it, path) => /** @type {Promise<unknown>} */ (it.get(path)), path);
/** @type {(path: string, ...args: (string | number)[]) => Promise<unknown>} */
const call = (path, ...args) => player.evaluate((it, path, args) => /** @type {Promise<unknown>} */ (it.call(path, ...args)), path, args);
/** What the player says, in one of its parts. @param {string} selector */
const shown = (selector) => player.evaluate((it, selector) => it.shadowRoot?.querySelector(`${selector}:not([hidden])`)?.textContent ?? "", selector);
/** @param {string} selector */
const click = (selector) => page.click(`acetate-player >>> ${selector}`);
const size = () => player.evaluate((it) => [it.offsetWidth, it.offsetHeight]);

/**
 * Waits until `read` gives what is expected.
 * @param {() => Promise<unknown>} read
 * @param {unknown} expected
 */
async function eventually(read, expected) {
  for (const end = Date.now() + 30_000; ; await delay(50)) {
    const found = await read();
    try {
      return expected instanceof RegExp ? assert.match(String(found), expected) : assert.deepEqual(found, expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** What the screen shows of the player is what `acetate render` makes. @param {PNG} native */
async function assertShows(native) {
  const screenshot = async () => PNG.sync.read(Buffer.from(await /** @type {import("puppeteer-core").ElementHandle} */ (player.asElement()).screenshot()));
  await eventually(async () => differingPixels(await screenshot(), native), 0);
}

/** How many saved games the site has stored. */
function storedSaves() {
  return page.evaluate(async () => {
    const done = (/** @type {IDBRequest} */ request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    return (await done((await done(indexedDB.open("acetate"))).transaction("saves").objectStore("saves").getAll())).join();
  });
}

for (const [language, movie] of Object.entries(FORMS)) {
  describe(`a movie in ${language}`, () => {
    it("looks as it does natively, and fetches only the font that it uses", async () => {
      await openForm("", movie);
      await assertShows(nativePicture(`${MOVIES}/${movie}`));
      assert.deepEqual(site.requests.filter((it) => it.endsWith("Sans-Regular.ttf")), ["/fonts/LiberationSans-Regular.ttf"]);
      assert.ok(site.requests.filter((it) => it.endsWith(".ttf")).length <= 2, site.requests.join());
    });

    it("is clicked and typed in, and has its saved game after a reload", async () => {
      await openForm("", movie);
      await page.mouse.click(...BUTTON);
      await page.mouse.click(...BUTTON);
      assert.equal(await get("label.text"), "Clicks: 2");
      await page.mouse.click(...FIELD);
      await page.keyboard.type("Hello, worlx");
      await page.keyboard.press("Backspace");
      await page.keyboard.type("d é");
      assert.equal(await get("entry.text"), "Hello, world é");

      // The number 2 as AMF0 and AMF3 write it after its name.
      await eventually(async () => Buffer.from(await storedSaves(), "base64").toString("hex"), /636c69636b73(0040000|0402)/);
      await page.reload();
      await findPlayer();
      assert.equal(await get("label.text"), "Clicks: 2");
    });

    it("calls the page only with script access", async () => {
      const script = "<script>var calls = []; var game = { add(number, { unit }) { calls.push(number); return number + 1 + unit; } };</script>";
      const calls = () => page.evaluate("calls");
      await open(`${script}<acetate-player src="movies/${movie}"></acetate-player>`);
      assert.equal(await call("ask", "game.add"), null);
      assert.deepEqual(await calls(), []);

      await open(`${script}<acetate-player src="${otherSite.origin}/movies/${movie}" allowScriptAccess="sameDomain"></acetate-player>`);
      assert.equal(await call("ask", "game.add"), null);
      assert.deepEqual(await calls(), []);

      await open(`${script}<acetate-player id="movie" src="movies/${movie}" allowScriptAccess="sameDomain"></acetate-player>`);
      assert.equal(await call("ask", "game.add"), (await page.evaluate("'Suspending' in WebAssembly")) ? "21m" : null);
      assert.equal(await call("ask", "calls.push(1)"), null);
      assert.deepEqual(await calls(), [20]);
      assert.equal(await page.evaluate("document.getElementById('movie').twice(4)"), 8);
    });

    it("survives endless recursion", async () => {
      for (const access of ["never", "always"]) {
        await openForm(`allowscriptaccess="${access}"`, movie);
        await call("recurse").catch(() => {});
        assert.equal(await call("twice", 2), 4);
      }
    });
  });
}

describe("the picture", () => {
  it("is sharp on a dense screen, and follows the element's size", async () => {
    await page.setViewport({ width: 800, height: 600, deviceScaleFactor: 2 });
    await openForm();
    assert.deepEqual(await size(), [200, 160]);
    await assertShows(nativePicture(`${MOVIES}/form2.swf`, "--width", "400"));
    await page.mouse.click(...BUTTON);
    assert.equal(await get("clicks"), 1);

    await open('<acetate-player src="movies/Form3.swf" nosaves></acetate-player>');
    await player.evaluate((it) => (it.style.width = "300px"));
    assert.deepEqual(await size(), [300, 240]);
    await assertShows(nativePicture(`${MOVIES}/Form3.swf`, "--width", "600"));
  });

  it("keeps the stage's proportions, and fits a movie that turns scaling off", async () => {
    await openForm('width="100"');
    assert.deepEqual(await size(), [100, 80]);
    await player.evaluate((it) => it.set("_global.Stage.scaleMode", "noScale"));
    assert.equal(await get("_global.Stage.width"), 200);
    await openForm('height="80" scale="noScale"');
    assert.deepEqual(await size(), [100, 80]);
    assert.equal(await get("_global.Stage.width"), 100);
  });

  it("is that of the frame that is sought, forwards and back", async () => {
    await open('<acetate-player src="movies/slide.swf" paused nocontrols></acetate-player>');
    for (const frame of [1, 40, 12]) {
      await player.evaluate((it, frame) => it.seek(frame), frame);
      assert.equal(await player.evaluate((it) => it.frame), frame);
      await assertShows(nativePicture(`${MOVIES}/slide.swf`, "--frame", String(frame)));
    }
  });

  it("has what the movie imports, from its first frame", async () => {
    await open('<acetate-player src="movies/importer.swf" paused nocontrols></acetate-player>');
    await assertShows(nativePicture(`${MOVIES}/importer.swf`));
    assert.equal(await shown(".notices"), "");
  });
});

describe("the controls", () => {
  it("pause, seek and go to full screen", async () => {
    await open('<acetate-player src="movies/slide.swf" width="600" height="300"></acetate-player>');
    await eventually(() => player.evaluate((it) => it.frame > 1), true);
    await page.mouse.move(300, 290);
    await eventually(() => shown(".bar.shown"), /./);
    await click(".play");
    assert.equal(await player.evaluate((it) => it.paused), true);
    await click(".restart");
    await eventually(() => shown(".position"), /^1 \//);
    await click(".seek");
    await eventually(() => player.evaluate((it) => Math.abs(it.frame / it.frameCount - 0.5) < 0.05), true);
    await click(".full-screen");
    await eventually(() => player.evaluate((it) => document.fullscreenElement === it && it.offsetWidth === innerWidth), true);
  });

  it("take a finger as the pointer", async () => {
    await page.setViewport({ width: 390, height: 720, hasTouch: true });
    await openForm();
    await page.touchscreen.tap(...BUTTON);
    assert.equal(await get("clicks"), 1);
    await page.tap("acetate-player >>> .more");
    await eventually(() => shown(".bar.shown"), /./);
  });

  it("give the movie Flash's key codes, and let Escape and Tab lead out", async () => {
    await open('<acetate-player src="movies/form2.swf" nocontrols></acetate-player><input><div style="height: 3000px"></div>');
    await page.mouse.click(150, 20);
    for (const key of /** @type {const} */ (["ArrowDown", " ", "w", "1", "Escape", "Tab"])) await page.keyboard.press(key);
    assert.equal(await get("keys"), "40 32 87 49 27 ");
    assert.deepEqual(await page.evaluate(() => [scrollY, document.activeElement?.tagName]), [0, "INPUT"]);
  });

  it("take text from an input method", { skip: process.env.BROWSER?.startsWith("firefox") }, async () => {
    await openForm();
    await page.mouse.click(...FIELD);
    await get("entry.text");
    const devTools = await page.createCDPSession();
    await devTools.send("Input.imeSetComposition", { text: "n", selectionStart: 1, selectionEnd: 1 });
    await devTools.send("Input.insertText", { text: "ñ" });
    await devTools.send("Input.insertText", { text: "o" });
    assert.equal(await get("entry.text"), "ño");
  });
});

it("sound reaches the browser's output at the movie's level", async () => {
  // Whatever is connected to the output is measured too.
  await page.evaluateOnNewDocument(`{
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) connect.call(this, (window.meter ??= new AnalyserNode(this.context)));
      return connect.call(this, target);
    };
    window.peak = () => {
      const samples = new Float32Array(2048);
      window.meter?.getFloatTimeDomainData(samples);
      return Math.max(...samples).toFixed(2);
    };
  }`);
  await openForm();
  await page.mouse.click(150, 20);
  await call("beep");
  await eventually(() => page.evaluate("peak()"), "0.25");
  await player.evaluate((it) => (it.volume = 0.4));
  await eventually(() => page.evaluate("peak()"), "0.10");
  await player.evaluate((it) => (it.muted = true));
  await eventually(() => page.evaluate("peak()"), "0.00");
});

describe("what a movie may do", () => {
  /** @param {string} address */
  async function load(address) {
    await call("fetch", address);
    await eventually(() => get("loaded"), /./);
    return get("loaded");
  }

  it("read beneath its own address, and nowhere else", async () => {
    site.pages.set("/movies/data/a.txt", "inside").set("/secret.txt", "secret").set("/movies-old/secret.txt", "secret");
    site.pages.set("/movies/moved.txt", { redirect: "/secret.txt" });
    await openForm();
    for (const address of ["data/a.txt", "./data/../data/a.txt?v=2", "data\\a.txt", "file:///data/a.txt", `${site.origin}/movies/data/a.txt`]) {
      assert.equal(await load(address), "inside", address);
    }
    const escapes = ["../secret.txt", "/secret.txt", "%2e%2E/secret.txt", "..\\secret.txt", ".\t./secret.txt", "..%2fsecret.txt", "..;/secret.txt"];
    const elsewhere = ["%252e%252e/secret.txt", "../movies-old/secret.txt", "file:///../secret.txt", "moved.txt", "data:,secret"];
    for (const address of [...escapes, ...elsewhere, `${otherSite.origin}/movies/secret.txt`, `${otherSite.origin.slice("http:".length)}/secret.txt`]) {
      assert.equal(await load(address), "failed", address);
    }
    assert.deepEqual([...site.requests, ...otherSite.requests].filter((it) => it.includes("secret")), []);
    assert.match(await shown(".warning"), /only read files in its own folder/);

    await openForm('base="/"');
    assert.equal(await load("secret.txt"), "secret");
    await openForm('allowNetworking="none"');
    assert.equal(await load("data/a.txt"), "failed");
  });

  it("open a link once the user agrees, and never a script", async () => {
    await openForm();
    await page.evaluate("window.opened = []; window.open = (address) => opened.push(address); 0");
    await call("link", "javascript:opened.push('<b>script</b>')");
    assert.match(await shown(".warning"), /<b>script<\/b>/);
    await page.mouse.click(150, 20);
    await call("link", `${otherSite.origin}/a b`);
    assert.match(await shown(".link"), /asks to open 127\.0\.0\.1:\d+Open/);
    assert.deepEqual(await page.evaluate("opened"), []);
    await click(".link button");
    assert.deepEqual(await page.evaluate("opened"), [`${otherSite.origin}/a%20b`]);
  });

  it("run away, while the page goes on", async () => {
    await openForm();
    const outcome = await player.evaluate(async (it) => {
      let turns = 0;
      const timer = setInterval(() => (turns += 1), 10);
      const error = await it.call("spin").catch(String);
      clearInterval(timer);
      return `${turns > 10} ${error}`;
    });
    assert.match(outcome, /^true .*instructions/);
    assert.equal(await call("twice", 2), 4);
  });

  it("recurse deeply in ActionScript 3, where that takes none of the browser's stack", async () => {
    await openForm("", "Form3.swf");
    assert.equal(await call("sumTo", 5000), 12_502_500);
    assert.equal(await call("recurse"), "1023");
  });

  it("not reach past 32 bits", async () => {
    await openForm("", "Form3.swf");
    await assert.rejects(call("writeFarOut"), /script heap bytes/);
    assert.equal(await call("twice", 2), 4);
  });
});

describe("a failure", () => {
  it("is shown as text, with its cause", async () => {
    site.pages.set("/movies/page.swf", "<!doctype html><h1>Please sign in</h1>");
    await openForm("", "missing.swf");
    assert.match(await shown(".cover"), /missing\.swf cannot be played.*404/);
    await assert.rejects(get("clicks"), /404/);
    await openForm("", "page.swf");
    assert.match(await shown(".cover"), /page\.swf cannot be played.*(not a|HTML)/);
    await player.evaluate((it) => it.load(new File([], "<img src=x>.swf")).catch(() => {}));
    assert.match(await shown(".cover"), /^<img src=x>\.swf cannot be played/);
  });

  it("of a movie that is stuck lets the user stop it", async () => {
    await openForm();
    await player.evaluate((it) => {
      // The worker no longer hears from the page, as if it were busy for ever.
      Worker.prototype.postMessage = () => {};
      it.pause();
    });
    await eventually(() => shown(".stuck"), /not responding/);
    await click(".stuck button");
    assert.match(await shown(".cover"), /you stopped it/);
    await eventually(async () => page.workers().length, 0);
  });
});

it("a player that is removed saves, and ends its worker", async () => {
  await openForm();
  await page.mouse.click(...BUTTON);
  await player.evaluate((it) => it.remove());
  await eventually(async () => page.workers().length, 0);
  await player.evaluate((it) => document.body.append(it));
  assert.equal(await get("clicks"), 1);
});

describe("one script tag", () => {
  const OLD_PAGE = `
    <object classid="clsid:D27CDB6E-AE6D-11cf-96B8-444553540000" width="400" height="160" id="game">
      <PARAM NAME="Movie" VALUE="movies/form2.swf?from=query"><param name="FlashVars" value="greeting=good+day&amp;sign=%26">
      <param name="allowScriptAccess" value="always">
      <embed src="movies/form2.swf" name="game" scale="exactFit" bgcolor="FF0000" type="application/x-shockwave-flash">
    </object>
    <object data="/page.txt" type="text/plain"></object>
    <script>function game_DoFSCommand(name, argument) { document.title = name + " " + argument; }</script>`;

  it("replaces a page's Flash, with its settings", async () => {
    await open(OLD_PAGE, "/replace.js");
    assert.deepEqual(await page.$$eval("object, embed, acetate-player", (all) => all.map((it) => it.localName)), ["acetate-player", "object"]);
    assert.deepEqual([await get("greeting"), await get("sign"), await get("from")], ["good day", "&", "query"]);
    assert.deepEqual(await size(), [400, 160]);
    const corner = async () => [...PNG.sync.read(Buffer.from(await page.screenshot({ clip: { x: 395, y: 2, width: 1, height: 1 } }))).data];
    await eventually(corner, [255, 0, 0, 255]);
    // Only a stage that is stretched has its button here.
    await page.mouse.click(30, 25);
    assert.equal(await get("clicks"), 1);
    assert.equal(await page.evaluate("document.game.twice(3)"), 6);
    await call("command");
    assert.equal(await page.title(), "hello world");

    await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<p><embed id="late" src="movies/Form3.swf"></p>'));
    assert.equal(await page.evaluate("document.getElementById('late').get('label.text')"), "Clicks: 0");
  });

  it("works from another site", async () => {
    await open('<embed src="movies/form2.swf">', `${otherSite.origin}/replace.js`);
    await assertShows(nativePicture(`${MOVIES}/form2.swf`));
  });
});

describe("index.html", () => {
  it("plays a relative address, and no other", async () => {
    await page.goto(`${site.origin}/index.html?movie=movies/Form3.swf`);
    await findPlayer();
    assert.equal(await get("label.text"), "Clicks: 0");

    for (const address of [`${otherSite.origin}/movies/form2.swf`, `${otherSite.origin.slice("http:".length)}/movies/form2.swf`, "data:,FWS"]) {
      await page.goto(`${site.origin}/index.html?movie=${encodeURIComponent(address)}`);
      assert.match(await page.$eval("[role=alert]", (it) => it.textContent), /takes an address on this site/);
    }
    assert.deepEqual(otherSite.requests, []);
  });

  it("plays a dropped file, and fetches no font for a movie without text", async () => {
    await page.goto(`${site.origin}/index.html`);
    const drop = (/** @type {string} */ name) =>
      page.evaluate((name, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
      }, name, [...fs.readFileSync(`${MOVIES}/${name}`)]);
    await drop("importer.swf");
    await findPlayer();
    assert.match(await shown(".warning"), /form2\.swf.*no folder/);
    assert.deepEqual(site.requests.filter((it) => it.endsWith(".ttf")), []);
    await drop("form2.swf");
    assert.equal(await get("label.text"), "Clicks: 0");
  });
});

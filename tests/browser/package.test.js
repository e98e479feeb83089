// The package that `npm pack` makes, in a new project outside the repository.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, it } from "node:test";

import { launch } from "./browser.js";
import { BUILT, SCRATCH, inRepository, serve } from "./site.js";

const PROGRAM = `
import { AcetatePlayer, type Value } from "acetate-player";

const player: AcetatePlayer = document.createElement("acetate-player");
player.src = "form2.swf";
player.addEventListener("load", async (event) => {
  const text: Value = await player.get("label.text");
  const width: Value = await player.get("label.textWidth");
  document.title = [player instanceof AcetatePlayer, event.detail.width, text, Number(width) > 50].join();
});
document.body.append(player);

// @ts-expect-error A frame is a number.
const wrong = () => player.seek("end");
`;

/** @type {(program: string, ...args: string[]) => string} */
const run = (program, ...args) => execFileSync(program, args, { cwd: SCRATCH, encoding: "utf8" }).trim();
/** @type {(name: string, text: string) => void} */
const write = (name, text) => fs.writeFileSync(path.join(SCRATCH, name), text);
const tool = (/** @type {string} */ name) => inRepository(`tests/browser/node_modules/.bin/${name}`);

write("package.json", '{ "private": true, "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${run("npm", "pack", "--silent", BUILT)}`);
write("main.ts", PROGRAM);
const browser = await launch("chromium");
after(() => browser.close());

/** @param {string} folder */
async function assertPlays(folder) {
  fs.copyFileSync(inRepository("tests/browser/movies/form2.swf"), path.join(folder, "form2.swf"));
  const site = await serve({ "/": folder });
  const page = await browser.newPage();
  await page.goto(`${site.origin}/index.html`);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), "true,200,Clicks: 0,true");
}

it("has types, and plays from node_modules", async () => {
  run(tool("tsc"), "--strict", "--target", "es2022", "--module", "nodenext", "main.ts");
  const map = JSON.stringify({ imports: { "acetate-player": "./node_modules/acetate-player/acetate.js" } });
  write("index.html", `<!doctype html><script type="importmap">${map}</script><script type="module" src="main.js"></script>`);
  await assertPlays(SCRATCH);
});

it("plays once Vite has bundled it", async () => {
  write("index.html", '<!doctype html><script type="module" src="main.ts"></script>');
  run(tool("vite"), "build");
  await assertPlays(path.join(SCRATCH, "dist"));
});

// The WebAssembly build draws the same bytes as the native program. Node.js runs it here, without a browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";

import { playHeadless } from "./headless.js";
import { differingPixels, inRepository, nativePicture } from "./site.js";

const OURS = [
  "assets/demo.swf",
  "crates/acetate/examples/game/ui.swf",
  "tests/browser/movies/form2.swf",
  "tests/browser/movies/Form3.swf",
  "tools/bench/movies/Sprites.swf",
  ...["h263.flv", "h264-aac.mp4", "screen.flv", "screen2.flv"].map((name) => `tests/media/${name}`),
].map(inRepository);

/** The real movies of the reference corpus, where there is one: see docs/testing.md. */
function corpusMovies() {
  const corpus = process.env.ACETATE_CORPUS;
  const folders = corpus ? ["real", "real3"].map((name) => path.join(corpus, name)) : [];
  const files = folders.flatMap((folder) => fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => path.join(folder, name)));
  return files.filter((file) => file.endsWith(".swf"));
}

for (const [movies, ticks] of /** @type {const} */ ([[OURS, [1, 30]], [corpusMovies(), [10]]])) {
  for (const movie of movies) {
    it(movie.split(path.sep).slice(-2).join("/"), async () => {
      const player = await playHeadless(movie);
      for (const tick of ticks) {
        const native = nativePicture(movie, "--frame", String(tick));
        assert.equal(differingPixels(await player.pictureAt(tick, native), native), 0, `tick ${tick}`);
      }
    });
  }
}

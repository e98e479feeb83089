// The parts of the web player that need no browser.

import assert from "node:assert/strict";
import path from "node:path";
import { it } from "node:test";

import { addressBeneath } from "../../web/src/download.js";
import { keyName } from "../../web/src/keys.js";

it("a key is known by its place where the layout is not Latin", () => {
  const name = (/** @type {string} */ key, /** @type {string} */ code) => keyName({ key, code, shiftKey: false });
  assert.deepEqual([name("ц", "KeyW"), name("Ц", "KeyW"), name("ж", "Semicolon")], ["w", "W", ";"]);
  assert.deepEqual([name("z", "KeyW"), name("&", "Digit1"), name("Dead", "BracketLeft")], ["z", "1", "["]);
  assert.deepEqual([name("7", "Numpad7"), name("Home", "Numpad7"), name("AudioVolumeUp", "")], ["Code103", "Home", null]);
});

it("no address that is let through leaves the folder, however often a server unescapes it", () => {
  const pieces = ["..", ".", "/", "\\", "a", "%2e", "%2E", "%2f", "%5c", "%25", "2e", "2f", "%", "\t", " ", "?", "#", "//", "@", "file:///"];
  const folder = new URL("http://127.0.0.1/games/one/");
  let seed = 1;
  const random = (/** @type {number} */ count) => (seed = (seed * 48271) % 2147483647) % count;
  let allowed = 0;
  for (let round = 0; round < 20_000; round += 1) {
    const address = Array.from({ length: 1 + random(7) }, () => pieces[random(pieces.length)]).join("");
    let url;
    try {
      url = addressBeneath(address, folder);
    } catch {
      continue;
    }
    allowed += 1;
    assert.equal(url.origin, folder.origin, address);
    for (let name = url.pathname, times = 0; times < 4; times += 1) {
      name = unescape(name).replaceAll("\\", "/");
      assert.ok(path.posix.normalize(name).startsWith(folder.pathname), address);
    }
  }
  assert.ok(allowed > 5000, String(allowed));
});

// A static web server, and what the web player's tests need besides. ACETATE names the program.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { PNG } from "pngjs";

/** @param {string} name From the repository's root. */
export const inRepository = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

/** What `tools/web` builds. */
export const BUILT = inRepository("target/web");

/** A folder outside the repository, which lasts as long as the process. */
export const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), "acetate-"));
process.on("exit", () => fs.rmSync(SCRATCH, { recursive: true }));

/** No more than any server knows. @type {Record<string, string>} */
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

/**
 * Serves files, and what a test puts in `pages`.
 * @param {Record<string, string>} folders By the start of their addresses. The first that fits counts.
 * @param {Record<string, string>} headers
 */
export async function serve(folders, headers = {}) {
  /** @type {string[]} */
  const requests = [];
  /** @type {Map<string, string | Buffer | { redirect: string }>} */
  const pages = new Map();

  /** @param {string} address */
  function find(address) {
    const start = Object.keys(folders).find((start) => address.startsWith(start));
    const file = start && path.join(folders[start], address.slice(start.length));
    return pages.get(address) ?? (file && fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file) : undefined);
  }

  const server = http.createServer((request, response) => {
    const address = new URL(request.url ?? "", "http://localhost").pathname;
    requests.push(address);
    const found = find(address);
    if (found === undefined) response.writeHead(404).end();
    else if (typeof found === "object" && "redirect" in found) response.writeHead(302, { location: found.redirect }).end();
    else response.writeHead(200, { "content-type": TYPES[path.extname(address)] ?? "application/octet-stream", ...headers }).end(found);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, requests, pages };
}

/**
 * The picture that `acetate render` makes.
 * @param {string} movie
 * @param {string[]} flags
 */
export function nativePicture(movie, ...flags) {
  const output = path.join(SCRATCH, "picture.png");
  execFileSync(process.env.ACETATE ?? inRepository("target/debug/acetate"), ["render", movie, "-o", output, ...flags], { stdio: "pipe" });
  return PNG.sync.read(fs.readFileSync(output));
}

/**
 * How many pixels of two pictures differ.
 * @param {{ width: number, height: number, data: Uint8Array | Uint8ClampedArray }} first
 * @param {{ width: number, height: number, data: Uint8Array | Uint8ClampedArray }} second
 */
export function differingPixels(first, second) {
  if (first.width !== second.width || first.height !== second.height) return Infinity;
  const [ours, theirs] = [first, second].map(({ data }) => new Uint32Array(Uint8Array.from(data).buffer));
  return ours.reduce((count, pixel, index) => count + Number(pixel !== theirs[index]), 0);
}

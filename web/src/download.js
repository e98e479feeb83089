// Fetching a movie, and the files beneath it.

const LARGEST_FILE = 512 << 20;

/**
 * Whether a server might take a part of a path for a way up or down, as some do after unescaping it once or twice.
 * @param {string} segment
 */
function isDevious(segment) {
  const plain = segment.replace(/%([0-9a-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  return /^[.\s]*\.\.([.\s;]|$)|[/\\\0]|%(2e|2f|5c|25|u)/i.test(plain);
}

/**
 * The address of a file that a movie asks for, which has to lie beneath its folder. To the movie that folder is `file:///`.
 * @param {string} address
 * @param {URL} folder
 */
export function addressBeneath(address, folder) {
  const url = new URL(address.replace(/^file:\/\/\//, ""), folder);
  const isBeneath = url.href.startsWith(folder.href);
  if (!isBeneath || url.pathname.slice(folder.pathname.length).split("/").some(isDevious)) {
    throw new Error("a movie may only read files in its own folder");
  }
  return url;
}

/** The folder of an address, unless it is of a kind that has none. @param {string} address */
export function folderOf(address) {
  return /^https?:/.test(address) ? new URL(".", address) : null;
}

/**
 * @param {Response | Blob} source
 * @param {(share: number) => void} [onProgress]
 */
export async function readAll(source, onProgress) {
  const isBlob = source instanceof Blob;
  const expected = isBlob ? source.size : Number(source.headers.get("content-length"));
  const reader = (isBlob ? source.stream() : (source.body ?? new Blob().stream())).getReader();
  const chunks = [];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(part.value);
    length += part.value.length;
    if (Math.max(length, expected) > LARGEST_FILE) {
      await reader.cancel();
      throw new Error(`it is larger than ${LARGEST_FILE >> 20} MiB`);
    }
    if (expected) onProgress?.(Math.min(length / expected, 1));
  }
  const bytes = new Uint8Array(length);
  chunks.reduce((start, chunk) => (bytes.set(chunk, start), start + chunk.length), 0);
  return bytes;
}

/**
 * Like `fetch`, but any answer other than the file is an error.
 * @param {URL | string} url
 * @param {RequestRedirect} redirect
 */
export async function request(url, redirect) {
  const response = await fetch(url, { redirect }).catch(() => {
    throw new Error("the server cannot be reached, or does not let this page read the file");
  });
  if (response.type === "opaqueredirect") throw new Error("the server redirects, and a movie's own loads follow no redirect");
  if (!response.ok) throw new Error(`the server answers ${response.status} ${response.statusText}`.trim());
  return response;
}

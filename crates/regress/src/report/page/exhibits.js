// Reading an entry's exhibit, and unpacking its pictures.

/** @type {ReportIndex} */
const report = JSON.parse(byId("index").textContent ?? "");

const BUFFER_NAMES = ["source", "backdrop", "result"];

/** Straight RGBA pixels at their place in the picture. */
class Sheet {
  /** @param {Box} place @param {Uint8ClampedArray<ArrayBuffer>} bytes */
  constructor({ x, y, width, height }, bytes) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    this.bytes = bytes;
    /** @type {Map<boolean, HTMLCanvasElement>} */
    this.canvases = new Map();
  }

  /** @param {PackedSheet} packed */
  static async unpack(packed) {
    const text = atob(packed.data);
    const deflated = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
    const inflater = new DecompressionStream("deflate");
    const writer = inflater.writable.getWriter();
    writer.write(deflated);
    writer.close();
    const bytes = new Uint8ClampedArray(4 * packed.width * packed.height);
    const reader = inflater.readable.getReader();
    for (let filled = 0, chunk; (chunk = (await reader.read()).value); filled += chunk.length) bytes.set(chunk, filled);
    addRows(new Int32Array(bytes.buffer), packed.width);
    return new Sheet(packed, bytes);
  }

  /** A copy, with another sheet in place of part of it. @param {Sheet} patch */
  patched(patch) {
    const bytes = this.bytes.slice();
    const length = 4 * patch.width;
    for (let row = 0; row < patch.height; row++) {
      bytes.set(patch.bytes.subarray(row * length, (row + 1) * length), 4 * ((patch.y + row) * this.width + patch.x));
    }
    return new Sheet(this, bytes);
  }

  /** @param {number} x @param {number} y */
  pixel(x, y) {
    const column = x - this.x;
    const row = y - this.y;
    if (column < 0 || row < 0 || column >= this.width || row >= this.height) return null;
    const at = 4 * (row * this.width + column);
    return [...this.bytes.subarray(at, at + 4)];
  }

  /** It is made when first needed. @param {boolean} alphaAlone */
  canvas(alphaAlone) {
    let canvas = this.canvases.get(alphaAlone);
    if (!canvas) {
      canvas = element("canvas", { width: this.width || 1, height: this.height || 1 });
      const bytes = alphaAlone ? alphaAsGrey(this.bytes) : this.bytes;
      if (bytes.length) contextOf(canvas).putImageData(new ImageData(bytes, this.width), 0, 0);
      this.canvases.set(alphaAlone, canvas);
    }
    return canvas;
  }
}

/** Adds to each byte the one above it, four at a time. @param {Int32Array} pixels @param {number} width */
function addRows(pixels, width) {
  for (let at = width; at < pixels.length; at++) {
    const step = pixels[at];
    const above = pixels[at - width];
    // The top bits are added apart, so that no carry reaches the next byte.
    pixels[at] = ((step & 0x7f7f7f7f) + (above & 0x7f7f7f7f)) ^ ((step ^ above) & 0x80808080);
  }
}

/** @param {Uint8ClampedArray} bytes */
function alphaAsGrey(bytes) {
  const grey = new Uint8ClampedArray(bytes.length);
  for (let at = 0; at < bytes.length; at += 4) {
    grey[at] = grey[at + 1] = grey[at + 2] = bytes[at + 3];
    grey[at + 3] = 255;
  }
  return grey;
}

/** A large report may still be on its way. @param {number} number */
async function readExhibit(number) {
  for (;;) {
    const script = document.getElementById(`exhibit-${number}`);
    if (script?.nextSibling) return JSON.parse(script.textContent ?? "");
    if (document.readyState !== "loading") throw new Error("The report's file is cut off before this case's pictures.");
    await new Promise((done) => setTimeout(done, 10));
  }
}

/**
 * @typedef {object} Layer A picture that a pane can show.
 * @property {string} name
 * @property {string} title
 * @property {Sheet} sheet
 * @property {Sheet} [marks] Makes it a heat map over a dim copy of the sheet.
 */

/** @typedef {Awaited<ReturnType<typeof unpackPictures>>} Pictures */

/** @param {PictureExhibit} exhibit @param {string | null} source Who drew the expected picture. */
async function unpackPictures(exhibit, source) {
  const packed = [exhibit.expected, exhibit.patch, exhibit.marks];
  const [actual, whole, patch, marks] = await Promise.all([Sheet.unpack(exhibit.actual), ...packed.map((it) => it && Sheet.unpack(it))]);
  const expected = patch ? actual.patched(patch) : whole;
  /** @type {Layer[]} */
  const references = [];
  for (const { name, sheet } of exhibit.references) {
    if (sheet) references.push({ name, title: name, sheet: await Sheet.unpack(sheet) });
  }
  return {
    /** @type {Layer} */
    actual: { name: "actual", title: "actual", sheet: actual },
    /** @type {Layer | undefined} */
    expected: expected && { name: "expected", title: source ? `expected: ${source}` : "expected", sheet: expected },
    /** @type {Layer | undefined} */
    difference: marks && { name: "difference", title: "difference", sheet: actual, marks },
    references,
    /** The blamed group's buffers come later, for the other pictures need not wait for them. @type {Layer[]} */
    buffers: [],
    hasGroup: Boolean(exhibit.group),
  };
}

/** @param {PackedSheet[]} sheets @returns {Promise<Layer[]>} */
function unpackBuffers(sheets) {
  return Promise.all(BUFFER_NAMES.map(async (name, at) => ({ name, title: name, sheet: await Sheet.unpack(sheets[at]) })));
}

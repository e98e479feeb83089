// Reading an entry's exhibit, and unpacking its pictures.

/** @type {ReportIndex} */
const report = JSON.parse(byId("index").textContent ?? "");

const BUFFER_NAMES = ["source", "backdrop", "result"];

/** Straight RGBA pixels. */
class Raster {
  /** @param {Uint8ClampedArray<ArrayBuffer>} bytes @param {number} width */
  constructor(bytes, width) {
    this.bytes = bytes;
    this.width = width;
    /** @type {Map<boolean, HTMLCanvasElement>} */
    this.canvases = new Map();
  }

  /** @param {number} exhibit @param {Part} part */
  static async unpack(exhibit, part) {
    const text = atob(await readScript(exhibit, part.data));
    const deflated = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
    const inflater = new DecompressionStream("deflate");
    const writer = inflater.writable.getWriter();
    writer.write(deflated);
    writer.close();
    const bytes = new Uint8ClampedArray(4 * part.width * part.height);
    const reader = inflater.readable.getReader();
    for (let filled = 0, chunk; (chunk = (await reader.read()).value); filled += chunk.length) bytes.set(chunk, filled);
    addRows(new Int32Array(bytes.buffer), part.width);
    return new Raster(bytes, part.width);
  }

  /** @param {Raster} other @param {Box} place */
  paste(other, { x, y, width, height }) {
    for (let row = 0; row < height; row++) {
      this.bytes.set(other.bytes.subarray(4 * row * width, 4 * (row + 1) * width), 4 * ((y + row) * this.width + x));
    }
  }

  /** It is made when first needed. @param {boolean} alphaAlone */
  canvas(alphaAlone) {
    let canvas = this.canvases.get(alphaAlone);
    if (!canvas) {
      const image = new ImageData(alphaAlone ? alphaAsGrey(this.bytes) : this.bytes, this.width);
      canvas = element("canvas", { width: image.width, height: image.height });
      contextOf(canvas).putImageData(image, 0, 0);
      this.canvases.set(alphaAlone, canvas);
    }
    return canvas;
  }
}

/** A picture at its place. A large one has only its preview until all of its pixels are asked for. */
class Sheet {
  /** @type {Raster | undefined} */
  preview;
  /** @type {Raster | undefined} */
  whole;
  /** @type {Promise<Raster> | undefined} */
  unpacking;

  /** @param {number} exhibit @param {PackedSheet} packed @param {Sheet} [actual] */
  constructor(exhibit, packed, actual) {
    this.exhibit = exhibit;
    this.box = packed;
    /** @type {Sheet | undefined} */
    this.base = packed.over_actual ? actual : undefined;
  }

  /** Makes it ready to draw. */
  async open() {
    if (this.box.preview) this.preview = await Raster.unpack(this.exhibit, this.box.preview);
    else await this.unpackWhole();
  }

  /** @returns {Promise<Raster>} */
  unpackWhole() {
    const { part, width, height } = this.box;
    const unpack = async () => {
      const stored = await Raster.unpack(this.exhibit, part);
      if (part.width === width && part.height === height) return (this.whole = stored);
      const base = await this.base?.unpackWhole();
      const whole = new Raster(base?.bytes.slice() ?? new Uint8ClampedArray(4 * width * height), width);
      whole.paste(stored, part);
      return (this.whole = whole);
    };
    return (this.unpacking ??= unpack());
  }

  /** @param {number} x @param {number} y */
  contains(x, y) {
    const { box } = this;
    return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
  }

  /** Null outside it, and until it is unpacked. @param {number} x @param {number} y */
  pixel(x, y) {
    if (!this.whole || !this.contains(x, y)) return null;
    const at = 4 * ((y - this.box.y) * this.box.width + x - this.box.x);
    return [...this.whole.bytes.subarray(at, at + 4)];
  }

  /** Whether the preview has as many pixels as the screen. @param {number} zoom */
  previewServes(zoom) {
    return Boolean(this.preview) && zoom * devicePixelRatio * this.box.shrink <= 1;
  }

  /**
   * Draws it with the picture's corner at `left` and `top`.
   * @param {CanvasRenderingContext2D} context
   * @param {{ left: number, top: number, zoom: number }} placing
   * @param {boolean} alphaAlone
   */
  draw(context, { left, top, zoom }, alphaAlone) {
    const { x, y, width, height, shrink } = this.box;
    const raster = (this.previewServes(zoom) ? this.preview : this.whole) ?? this.preview;
    const scale = raster === this.preview ? shrink : 1;
    context.imageSmoothingEnabled = zoom < 1;
    if (!raster) return;
    const source = raster.canvas(alphaAlone);
    context.drawImage(source, 0, 0, width / scale, height / scale, left + x * zoom, top + y * zoom, width * zoom, height * zoom);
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

/** The text of one of an exhibit's scripts. A large report may still be on its way. @param {number} exhibit @param {number | "json"} part */
async function readScript(exhibit, part) {
  for (;;) {
    const script = document.getElementById(`exhibit-${exhibit}`)?.querySelector(`[data-part="${part}"]`);
    if (script?.nextElementSibling) return script.textContent ?? "";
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

/** @typedef {ReturnType<typeof layersOf>} Pictures */

/** @param {number} number @param {PictureExhibit} exhibit @param {string | null} source Who drew the expected picture. */
function layersOf(number, exhibit, source) {
  const actual = new Sheet(number, exhibit.actual);
  /** @param {string} name @param {PackedSheet} packed @returns {Layer} */
  const layer = (name, packed, title = name) => ({ name, title, sheet: new Sheet(number, packed, actual) });
  return {
    /** @type {Layer} */
    actual: { name: "actual", title: "actual", sheet: actual },
    expected: exhibit.expected && layer("expected", exhibit.expected, source ? `expected: ${source}` : "expected"),
    /** @type {Layer | undefined} */
    difference: exhibit.marks && { name: "difference", title: "difference", sheet: actual, marks: new Sheet(number, exhibit.marks) },
    references: exhibit.references.flatMap(({ name, sheet }) => (sheet ? [layer(name, sheet)] : [])),
    buffers: exhibit.group?.sheets.map((sheet, at) => layer(BUFFER_NAMES[at], sheet)) ?? [],
  };
}

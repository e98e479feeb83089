// Drawing the pictures.

const GAP = 6;
/** From this zoom on, each pixel has room for its values. */
const NUMBER_ZOOM = 56;
const ACCENT = "#ffb040";
const canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));

/** Those of the open entry, once they are unpacked. @type {Pictures | null} */
let pictures = null;
/** The share of the width that the expected picture takes in a swipe. */
let swipe = 0.5;

/**
 * @typedef {object} Pane
 * @property {Layer} layer
 * @property {Box} box What the picture is centred in.
 * @property {Box} window The part of that which it may cover.
 */

/** Whether the open entry has what a view needs. @param {string} view */
function offers(view) {
  if (view === "group") return Boolean(pictures?.buffers.length);
  if (view === "heat") return Boolean(pictures?.difference);
  return view === "side" || Boolean(pictures?.expected);
}

function currentView() {
  return offers(place.view) ? place.view : "side";
}

/** In as many columns as make them largest. @param {Layer[]} layers @returns {Pane[]} */
function tiled(layers) {
  /** @param {number} columns */
  const cell = (columns) => ({
    width: Math.floor((canvas.clientWidth + GAP) / columns) - GAP,
    height: Math.floor((canvas.clientHeight + GAP) / Math.ceil(layers.length / columns)) - GAP,
  });
  /** @param {number} columns */
  const zoom = (columns) => fittingZoom(subject(), cell(columns));
  const columns = layers.map((_, at) => at + 1).reduce((best, other) => (zoom(other) >= zoom(best) ? other : best), 1);
  const { width, height } = cell(columns);
  return layers.map((layer, at) => {
    const box = { x: (at % columns) * (width + GAP), y: Math.floor(at / columns) * (height + GAP), width, height };
    return { layer, box, window: box };
  });
}

/** @returns {Pane[]} */
function panes() {
  if (!pictures) return [];
  const { expected, actual, difference, references, buffers } = pictures;
  switch (currentView()) {
    case "group":
      return tiled(buffers);
    case "heat":
      return tiled([difference ?? actual]);
    case "flip":
      return tiled([(place.flipped && expected) || actual]);
    case "swipe": {
      const [{ box }] = tiled([actual]);
      const edge = swipe * box.width;
      return [
        { layer: expected ?? actual, box, window: { ...box, width: edge } },
        { layer: actual, box, window: { ...box, x: edge, width: box.width - edge } },
      ];
    }
    default:
      return tiled([expected, actual, difference, ...references].flatMap((layer) => layer ?? []));
  }
}

/** The part of the picture that a fitted camera shows. @returns {Box} */
function subject() {
  const buffer = currentView() === "group" && pictures?.buffers[0];
  if (buffer) return buffer.sheet.box;
  const sheets = [pictures?.actual.sheet.box, pictures?.expected?.sheet.box];
  const width = Math.max(...sheets.map((sheet) => sheet?.width ?? 1));
  const height = Math.max(...sheets.map((sheet) => sheet?.height ?? 1));
  return { x: 0, y: 0, width, height };
}

/** @param {Box} shown @param {{ width: number, height: number }} room */
function fittingZoom(shown, room) {
  return Math.min((room.width - 8) / shown.width, (room.height - 8) / shown.height);
}

/** @returns {Camera} */
function camera() {
  if (place.camera) return place.camera;
  const shown = subject();
  const zoom = clamp(fittingZoom(shown, panes()[0]?.box ?? shown), LEAST_ZOOM, MOST_ZOOM);
  // Enlarged by a whole number, all pixels are of one size.
  return { x: shown.x + shown.width / 2, y: shown.y + shown.height / 2, zoom: zoom >= 1 ? Math.floor(zoom) : zoom };
}

/** Where the picture's corner lies on the canvas. @param {Box} box @param {Camera} lens */
function corner(box, lens) {
  const left = Math.round(box.x + box.width / 2 - lens.x * lens.zoom);
  const top = Math.round(box.y + box.height / 2 - lens.y * lens.zoom);
  return { left, top };
}

/** The point of the picture under a point of the canvas. @param {number} x @param {number} y @returns {Pair} */
function pointUnder(x, y) {
  const all = panes();
  const pane = all.find(({ box }) => x < box.x + box.width + GAP && y < box.y + box.height + GAP) ?? all.at(-1);
  const lens = camera();
  if (!pane) return [lens.x, lens.y];
  const { left, top } = corner(pane.box, lens);
  return [(x - left) / lens.zoom, (y - top) / lens.zoom];
}

const checkerboard = element("canvas", { width: 16, height: 16 });
contextOf(checkerboard).putImageData(new ImageData(Uint8ClampedArray.from({ length: 1024 }, checkerByte), 16), 0, 0);

/** @param {unknown} _ @param {number} at */
function checkerByte(_, at) {
  const isGrey = at % 4 < 3 && at % 64 < 32 === at < 512;
  return isGrey ? 204 : 255;
}

/** @param {CanvasRenderingContext2D} context */
function ground(context) {
  return (place.checker && context.createPattern(checkerboard, "repeat")) || "#000";
}

/** Lines of text on a dark ground. @param {CanvasRenderingContext2D} context @param {string[]} lines @param {Box} box */
function label(context, lines, { x, y, width, height }) {
  context.fillStyle = "#0e1014d0";
  context.fillRect(x, y, width, height);
  context.fillStyle = "#fff";
  context.textAlign = "center";
  context.textBaseline = "middle";
  lines.forEach((line, at) => context.fillText(line, x + width / 2, y + (height * (at + 0.5)) / lines.length + 1));
}

/** The values that a layer has at a pixel. @param {Layer} layer @param {number} x @param {number} y */
function valuesAt(layer, x, y) {
  const values = layer.sheet.pixel(x, y);
  if (!layer.marks || !values) return values;
  const expected = pictures?.expected?.sheet.pixel(x, y) ?? values;
  return values.map((value, channel) => value - expected[channel]);
}

/** @param {CanvasRenderingContext2D} context @param {Pane} pane @param {Camera} lens */
function drawNumbers(context, { layer, box, window }, lens) {
  const { left, top } = corner(box, lens);
  if (layer.marks && pictures?.expected) needWhole([pictures.expected.sheet]);
  context.font = "11px ui-monospace, monospace";
  for (let y = Math.floor((window.y - top) / lens.zoom); top + y * lens.zoom < window.y + window.height; y++) {
    for (let x = Math.floor((window.x - left) / lens.zoom); left + x * lens.zoom < window.x + window.width; x++) {
      const values = valuesAt(layer, x, y);
      if (!values || (layer.marks && values.every((value) => value === 0))) continue;
      label(context, values.map(String), { x: left + x * lens.zoom + 3, y: top + y * lens.zoom + 3, width: 29, height: 50 });
    }
  }
}

/** The blamed bounds, a ring around the worst pixel, and a square around the chosen one. @param {CanvasRenderingContext2D} context @param {Box} box @param {Camera} lens */
function drawMarks(context, box, lens) {
  const { left, top } = corner(box, lens);
  const { zoom } = lens;
  const { blame, worst_pixel: worst } = report.entries[place.entry].picture ?? {};
  /** @param {Path2D} path @param {string} color */
  const outline = (path, color) => {
    Object.assign(context, { strokeStyle: "#000a", lineWidth: 4 }).stroke(path);
    Object.assign(context, { strokeStyle: color, lineWidth: 2 }).stroke(path);
  };
  /** @param {number[]} edges @param {number} margin */
  const frame = ([x0, y0, x1, y1], margin) => {
    const path = new Path2D();
    path.rect(left + x0 * zoom - margin, top + y0 * zoom - margin, (x1 - x0) * zoom + 2 * margin, (y1 - y0) * zoom + 2 * margin);
    return path;
  };
  if (blame?.bounds) outline(frame(blame.bounds, 2), ACCENT);
  if (worst) {
    const ring = new Path2D();
    ring.arc(left + (worst[0] + 0.5) * zoom, top + (worst[1] + 0.5) * zoom, 0.71 * zoom + 8, 0, 2 * Math.PI);
    outline(ring, "#4de1ff");
  }
  if (place.pixel) outline(frame([...place.pixel, place.pixel[0] + 1, place.pixel[1] + 1], 2), "#fff");
}

/** @param {CanvasRenderingContext2D} context @param {Pane} pane @param {Camera} lens */
function drawPane(context, pane, lens) {
  const { layer, box, window } = pane;
  const { left, top } = corner(box, lens);
  const { zoom } = lens;
  const { x, y, width, height } = layer.sheet.box;
  needWhole([layer.sheet, layer.marks ?? []].flat().filter((sheet) => !sheet.previewServes(zoom)));
  context.save();
  context.beginPath();
  context.rect(window.x, window.y, window.width, window.height);
  context.clip();
  context.fillStyle = layer.marks ? "#000" : ground(context);
  context.fillRect(Math.ceil(left + x * zoom), Math.ceil(top + y * zoom), Math.floor(width * zoom), Math.floor(height * zoom));
  context.globalAlpha = layer.marks ? 0.22 : 1;
  layer.sheet.draw(context, { left, top, zoom }, place.alpha && !layer.marks);
  context.globalAlpha = 1;
  layer.marks?.draw(context, { left, top, zoom }, false);
  drawMarks(context, box, lens);
  if (lens.zoom >= NUMBER_ZOOM) drawNumbers(context, pane, lens);
  context.font = "600 13px system-ui, sans-serif";
  label(context, [layer.title], { ...window, width: context.measureText(layer.title).width + 16, height: 22 });
  context.restore();
}

function draw() {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = contextOf(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  const lens = camera();
  for (const pane of panes()) drawPane(context, pane, lens);
  if (currentView() === "swipe") {
    const edge = swipe * canvas.clientWidth;
    context.fillStyle = "#fff";
    context.fillRect(edge - 1, 0, 2, canvas.clientHeight);
    context.beginPath();
    context.roundRect(edge - 7, canvas.clientHeight - 56, 14, 44, 7);
    context.fill();
  }
}

/** @param {HTMLCanvasElement} thumbnail @param {Sheet} sheet */
function drawThumbnail(thumbnail, sheet) {
  const context = contextOf(thumbnail);
  const { x, y, width, height } = sheet.box;
  const zoom = Math.min(thumbnail.width / width, thumbnail.height / height);
  thumbnail.height = Math.ceil(height * zoom);
  context.fillStyle = ground(context);
  context.fillRect(0, 0, width * zoom, height * zoom);
  sheet.draw(context, { left: -x * zoom, top: -y * zoom, zoom }, false);
}

/** Has all the pixels of these sheets unpacked, and then shows the pictures again. @param {Sheet[]} sheets */
function needWhole(sheets) {
  const wanted = sheets.filter((sheet) => !sheet.unpacking);
  if (!wanted.length) return;
  busyWith(async () => {
    await Promise.all(wanted.map((sheet) => sheet.unpackWhole()));
    showPictures();
  });
}

/** The pixel under the mouse, whose values show in place of the chosen one's. @type {Pair | null} */
let pointed = null;

/** Shows the values at a pixel, as each picture's PNG holds them. */
function showValues() {
  const pixel = pointed ?? place.pixel;
  if (!pixel || !pictures) return byId("pixel").replaceChildren(element("span", { className: "dim" }, "Choose a pixel for its RGBA."));
  const { expected, actual, references, buffers } = pictures;
  const layers = currentView() === "group" ? buffers : [expected ?? [], actual, references].flat();
  needWhole(layers.map((layer) => layer.sheet));
  const readings = layers.map(({ name, sheet }) => {
    const values = sheet.pixel(...pixel)?.map((value) => String(value).padStart(3));
    return element("span", {}, element("span", { className: "dim" }, `${name} `), values?.join(" ") ?? (sheet.whole ? "none" : "…"));
  });
  byId("pixel").replaceChildren(element("span", {}, pixel.join(", ")), ...readings);
}

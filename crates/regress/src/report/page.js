"use strict";
const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const canvas = byId("picture");
const GAP = 8;
/** From this zoom on, each pixel has room for its values. */
const NUMBER_ZOOM = 56;
const MODES = ["Side by side", "Flip", "Swipe", "Heat map"];

/** One row of the list for each picture at fault, or for a case that has none. */
const entries = report.cases.flatMap((it) => (it.images.length ? it.images : [null]).map((image) => ({ ...it, image })));
const state = { index: 0, mode: 0, alpha: false, checker: true, flipped: false, swipe: 0.5, zoom: 1, x: 0, y: 0 };
let pictures = null;

function element(tag, text, properties) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** Splits an embedded picture into premultiplied RGBA and its wrong pixels. */
async function unpack(url) {
  const image = await new Promise((done) => Object.assign(new Image(), { src: url, onload() { done(this); } }));
  const [width, height] = [image.width, image.height / 2];
  const context = element("canvas", "", { width, height: image.height }).getContext("2d");
  context.drawImage(image, 0, 0);
  const rgba = context.getImageData(0, 0, width, height).data;
  const marks = context.getImageData(0, height, width, height).data;
  for (let at = 0; at < rgba.length; at += 4) rgba[at + 3] = marks[at];
  const pixel = (x, y) => (x >= 0 && y >= 0 && x < width && y < height ? [...rgba.subarray(4 * (y * width + x), 4 * (y * width + x + 1))] : null);
  return { width, height, pixel, isWrong: (x, y) => marks[4 * (y * width + x) + 1] > 0 };
}

function error(x, y) {
  const [a, b] = [pictures.expected?.pixel(x, y), pictures.actual.pixel(x, y)];
  return a && b ? Math.max(...a.map((value, channel) => Math.abs(value - b[channel]))) : 255;
}

/** Wrong pixels run from red to yellow, tolerated ones are blue, and equal ones are a dim copy. */
function heat(x, y) {
  const [size, pixel] = [error(x, y), pictures.actual.pixel(x, y)];
  if (size === 0) return Array(3).fill((pixel[0] + pixel[1] + pixel[2]) / 14).concat(255);
  const strength = Math.sqrt(size / 255);
  const isTolerated = entries[state.index].image.wrong_pixels !== null && !pictures.actual.isWrong(x, y);
  return isTolerated ? [30, 70 + 110 * strength, 150 + 105 * strength, 255] : [255, 30 + 225 * strength, 50, 255];
}

/** The canvas that shows "expected", "actual" or "difference", made when first needed. */
function sheet(name) {
  return (pictures.sheets[name + state.alpha] ??= (() => {
    const source = pictures[name] ?? pictures.actual;
    const data = new ImageData(source.width, source.height);
    for (let y = 0; y < source.height; y++) {
      for (let x = 0; x < source.width; x++) {
        const [r, g, b, a] = name === "difference" ? heat(x, y) : source.pixel(x, y);
        const shown = state.alpha && name !== "difference" ? [a, a, a, 255] : [(r * 255) / a, (g * 255) / a, (b * 255) / a, a];
        data.data.set(shown, 4 * (y * source.width + x));
      }
    }
    const result = element("canvas", "", { width: source.width, height: source.height });
    result.getContext("2d").putImageData(data, 0, 0);
    return result;
  })());
}

/** What shows where: each pane is cut to left..right, and centres the picture on `middle`. */
function panes() {
  const width = canvas.clientWidth;
  const whole = (name, left = 0, right = width) => ({ name, left, right, middle: width / 2 });
  if (!pictures.expected) return [whole("actual")];
  const third = (name, at) => ({ name, left: (at * (width + GAP)) / 3, right: ((at + 1) * (width + GAP)) / 3 - GAP, middle: ((at + 0.5) * width) / 3 });
  return [
    ["expected", "actual", "difference"].map(third),
    [whole(state.flipped ? "expected" : "actual")],
    [whole("expected", 0, state.swipe * width - 1), whole("actual", state.swipe * width + 1)],
    [whole("difference")],
  ][state.mode];
}

function drawNumbers(context, pane, left, top) {
  const span = (from, to, origin) => [Math.floor((from - origin) / state.zoom), (to - origin) / state.zoom];
  const [[firstX, endX], [firstY, endY]] = [span(pane.left, pane.right, left), span(0, canvas.clientHeight, top)];
  context.font = "11px ui-monospace, monospace";
  for (let y = firstY; y < endY; y++) {
    for (let x = firstX; x < endX; x++) {
      const values = pane.name === "difference" ? pictures.actual.pixel(x, y) && [error(x, y)] : pictures[pane.name].pixel(x, y);
      values?.forEach((value, row) => label(context, value, left + x * state.zoom + 4, top + y * state.zoom + 13 + 12 * row));
    }
  }
}

function label(context, text, x, y) {
  Object.assign(context, { strokeStyle: "#000c", lineWidth: 3, lineJoin: "round", fillStyle: "#fff" });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

function draw() {
  const pressed = [...MODES.map((_, mode) => mode === state.mode), state.alpha, state.checker];
  pressed.forEach((on, at) => byId("tools").children[at].setAttribute("aria-pressed", on));
  [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.imageSmoothingEnabled = state.zoom < 1;
  const squares = element("canvas", "", { width: 16, height: 16 }).getContext("2d");
  [["#fff", 0, 0, 16], ["#ccc", 0, 0, 8], ["#ccc", 8, 8, 8]].forEach(([fillStyle, x, y, side]) => Object.assign(squares, { fillStyle }).fillRect(x, y, side, side));
  for (const pane of pictures ? panes() : []) {
    const [image, zoom] = [sheet(pane.name), state.zoom];
    const [left, top] = [Math.round(pane.middle - state.x * zoom), Math.round(canvas.clientHeight / 2 - state.y * zoom)];
    context.save();
    context.clip(new Path2D(`M${pane.left} 0H${pane.right}V${canvas.clientHeight}H${pane.left}z`));
    context.fillStyle = state.checker ? context.createPattern(squares.canvas, "repeat") : "#000";
    context.fillRect(left, top, image.width * zoom, image.height * zoom);
    context.drawImage(image, left, top, image.width * zoom, image.height * zoom);
    if (zoom >= NUMBER_ZOOM) drawNumbers(context, pane, left, top);
    const box = entries[state.index].image.blame?.bounds;
    Object.assign(context, { strokeStyle: "#ffb040", lineWidth: 1.5, font: "600 13px system-ui, sans-serif" });
    if (box) context.strokeRect(left + box[0] * zoom - 1, top + box[1] * zoom - 1, (box[2] - box[0]) * zoom + 2, (box[3] - box[1]) * zoom + 2);
    label(context, pane.name, pane.left + 12, 20);
    context.restore();
  }
}

function fit() {
  if (!pictures) return;
  const { width, height } = pictures.actual;
  const room = canvas.clientWidth / (state.mode === 0 && pictures.expected ? 3 : 1) - 24;
  const zoom = Math.max(0.01, Math.min(room / width, (canvas.clientHeight - 56) / height));
  Object.assign(state, { zoom: zoom >= 1 ? Math.floor(zoom) : zoom, x: width / 2, y: height / 2, fitted: true });
}

function describe(x, y) {
  const values = (picture) => picture?.pixel(x, y)?.map((value) => String(value).padStart(3)).join(" ") ?? "none";
  const text = `${x}, ${y}   expected ${values(pictures.expected)}   actual ${values(pictures.actual)}   (premultiplied RGBA)`;
  byId("pixel").textContent = pictures.actual.pixel(x, y) ? text : "";
}

function showWorstPixel() {
  let worst = { size: -1 };
  for (let y = 0; y < pictures.actual.height; y++) {
    for (let x = 0; x < pictures.actual.width; x++) {
      const size = error(x, y) + 256 * pictures.actual.isWrong(x, y);
      if (size > worst.size) worst = { size, x, y };
    }
  }
  Object.assign(state, { zoom: 64, x: worst.x + 0.5, y: worst.y + 0.5, fitted: false });
  describe(worst.x, worst.y);
}

async function select(index) {
  const { name, state: standing, faults, image } = entries[(state.index = index)];
  rows.forEach((row, at) => row.setAttribute("aria-pressed", at === index));
  rows[index].scrollIntoView({ block: "nearest" });
  byId("name").textContent = `${name} · ${standing}`;
  byId("faults").textContent = faults.map((fault) => (image?.blame ? fault.split("; group ")[0] : fault)).join("\n");
  Object.assign(byId("blame"), { hidden: !image?.blame, textContent: `Group ${image?.blame?.path}: ${image?.blame?.cause}` });
  [pictures, byId("pixel").textContent] = [null, ""];
  const loaded = image && { expected: image.expected && (await unpack(image.expected)), actual: await unpack(image.actual), sheets: {} };
  if (state.index === index) pictures = loaded;
  fit();
  draw();
}

function step(direction) {
  let index = state.index + direction;
  while (rows[index]?.hidden) index += direction;
  if (rows[index]) select(index);
}

function zoomBy(factor, offsetX = 0, offsetY = 0) {
  const zoom = Math.min(160, Math.max(0.02, state.zoom * factor));
  const shift = 1 / state.zoom - 1 / zoom;
  Object.assign(state, { zoom, x: state.x + offsetX * shift, y: state.y + offsetY * shift, fitted: false });
}

function setMode(mode) {
  state.mode = mode;
  if (state.fitted) fit();
}

const KEYS = {
  ...Object.fromEntries(MODES.map((_, mode) => [mode + 1, () => setMode(mode)])),
  a: () => (state.alpha = !state.alpha),
  c: () => (state.checker = !state.checker),
  " ": () => { state.flipped = state.mode !== 1 || !state.flipped; setMode(1); },
  j: () => step(1),
  k: () => step(-1),
  arrowdown: () => step(1),
  arrowup: () => step(-1),
  arrowleft: () => (state.swipe = Math.max(0, state.swipe - 0.02)),
  arrowright: () => (state.swipe = Math.min(1, state.swipe + 0.02)),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(0.5),
  0: fit,
  w: () => pictures && showWorstPixel(),
  "/": () => byId("filter").focus(),
};

function press(key) {
  KEYS[key]();
  draw();
}

/** Where the pointer is from the middle of its pane. */
function offset(event) {
  const pane = panes().find((it) => event.offsetX < it.right + GAP) ?? panes()[0];
  return [event.offsetX - pane.middle, event.offsetY - canvas.clientHeight / 2];
}

const rows = entries.map(({ name, state: standing, image }, index) => {
  const row = element("button", name, { className: standing, onclick: () => select(index) });
  const wrong = image?.wrong_pixels == null ? "" : ` · ${image.wrong_pixels} wrong pixels`;
  row.append(element("small", standing + (image ? ` · frame ${image.frame}` : "") + wrong));
  return byId("cases").appendChild(row);
});
for (const [key, name] of [...MODES.map((name, mode) => [mode + 1, name]), ["a", "Alpha alone"], ["c", "Checkerboard"]]) {
  byId("tools").appendChild(element("button", name, { onclick: () => press(key) })).prepend(element("kbd", String(key).toUpperCase()));
}
byId("counts").textContent = Object.entries(report.counts).map(([name, count]) => `${count} ${name}`).join(", ");
byId("filter").oninput = ({ target }) => rows.forEach((row) => (row.hidden = !row.textContent.toLowerCase().includes(target.value.toLowerCase())));

onkeydown = (event) => {
  const key = event.key.toLowerCase();
  if (event.target === byId("filter")) return void (["enter", "escape"].includes(key) && event.target.blur());
  if (!Object.hasOwn(KEYS, key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  press(key);
};
onresize = () => press(0);
canvas.onwheel = (event) => {
  event.preventDefault();
  if (pictures) zoomBy(event.deltaY < 0 ? 1.3 : 1 / 1.3, ...offset(event));
  draw();
};
canvas.onpointermove = (event) => {
  if (!pictures) return;
  if (event.buttons) Object.assign(state, { x: state.x - event.movementX / state.zoom, y: state.y - event.movementY / state.zoom });
  else state.swipe = event.offsetX / canvas.clientWidth;
  const [x, y] = offset(event);
  describe(Math.floor(state.x + x / state.zoom), Math.floor(state.y + y / state.zoom));
  if (event.buttons || state.mode === 2) draw();
};
if (entries.length) select(0);

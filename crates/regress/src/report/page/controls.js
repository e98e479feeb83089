// What keys, buttons, the mouse and fingers do.

/** How far a pointer may stray in a click, and how near to the swipe's edge it takes hold of it. */
const CLICK_REACH = 5;
const HANDLE_REACH = 24;
/** How far an arrow key pans, in the canvas's pixels. */
const PAN_STEP = 60;

/** Changes the place without a step for Back. @param {Partial<typeof place>} change */
function adjust(change) {
  Object.assign(place, change);
  noteAddress();
  showPictures();
}

/** @param {number} factor @param {Pair} [fixed] The point of the picture that stays where it is. */
function zoomBy(factor, fixed) {
  const { x, y, zoom: before } = camera();
  const [fixedX, fixedY] = fixed ?? [x, y];
  const zoom = clamp(before * factor, LEAST_ZOOM, MOST_ZOOM);
  adjust({ camera: { x: fixedX + ((x - fixedX) * before) / zoom, y: fixedY + ((y - fixedY) * before) / zoom, zoom } });
}

/** @param {number} right @param {number} down In the canvas's pixels. */
function panBy(right, down) {
  const { x, y, zoom } = camera();
  adjust({ camera: { x: x + right / zoom, y: y + down / zoom, zoom } });
}

/** @param {Pair} point @returns {Pair | null} */
function pixelAt(point) {
  const [x, y] = point.map(Math.floor);
  return pictures?.actual.sheet.contains(x, y) || pictures?.expected?.sheet.contains(x, y) ? [x, y] : null;
}

/** The first press chooses the pixel in the middle. @param {number} right @param {number} down */
function movePixel(right, down) {
  const lens = camera();
  const pixel = pixelAt(place.pixel ? [place.pixel[0] + right, place.pixel[1] + down] : [lens.x, lens.y]);
  if (pixel) adjust({ pixel, camera: place.camera && { ...lens, x: pixel[0] + 0.5, y: pixel[1] + 0.5 } });
}

function worstPixel() {
  return report.entries[place.entry].picture?.worst_pixel;
}

function goToWorstPixel() {
  const pixel = worstPixel();
  if (pixel) go({ pixel, camera: { x: pixel[0] + 0.5, y: pixel[1] + 0.5, zoom: 64 } });
}

function flip() {
  if (place.view === "flip") adjust({ flipped: !place.flipped });
  else go({ view: "flip", flipped: true });
}

/** @param {number} share */
function setSwipe(share) {
  swipe = clamp(share, 0, 1);
  draw();
}

/**
 * @typedef {object} Tool Something that has both a key and a button.
 * @property {string} key
 * @property {string} name
 * @property {() => void} act
 * @property {() => boolean} [isOn]
 * @property {() => boolean} [isOffered]
 */

/** @param {string} view @param {string} name @returns {Tool} */
function viewTool(view, name) {
  const act = () => (view === "flip" && place.view === view ? flip() : go({ view, flipped: false }));
  return { key: String(VIEWS.indexOf(view) + 1), name, act, isOn: () => currentView() === view, isOffered: () => offers(view) };
}

/** @type {Tool[]} */
const TOOLS = [
  viewTool("side", "Side by side"),
  viewTool("flip", "Flip"),
  viewTool("swipe", "Swipe"),
  viewTool("heat", "Heat map"),
  viewTool("group", "Group"),
  { key: "w", name: "Worst pixel", act: goToWorstPixel, isOffered: () => Boolean(worstPixel()) },
  { key: "0", name: "Fit", act: () => adjust({ camera: null }) },
  { key: "-", name: "−", act: () => zoomBy(0.5) },
  { key: "+", name: "+", act: () => zoomBy(2) },
  { key: "a", name: "Alpha", act: () => adjust({ alpha: !place.alpha }), isOn: () => place.alpha },
  { key: "c", name: "Checker", act: () => adjust({ checker: !place.checker }), isOn: () => place.checker },
];

const toolButtons = TOOLS.map(({ key, name, act }) => {
  const hint = name.length > 1 ? [element("kbd", {}, key.toUpperCase())] : [];
  return element("button", { onclick: act, name }, ...hint, name);
});

function showPictures() {
  TOOLS.forEach(({ isOn, isOffered }, at) => {
    toolButtons[at].hidden = isOffered?.() === false;
    if (isOn) toolButtons[at].setAttribute("aria-pressed", String(isOn()));
  });
  showValues();
  aimCommands();
  draw();
}

/** @type {Map<string, Pair>} */
const ARROWS = new Map([["arrowleft", [-1, 0]], ["arrowright", [1, 0]], ["arrowup", [0, -1]], ["arrowdown", [0, 1]]]);

/** What a key does here, if anything. @param {string} key @param {boolean} shift @returns {(() => void) | undefined} */
function actionOf(key, shift) {
  if (key === "j" || key === "k") return () => stepEntry(key === "j" ? 1 : -1);
  if (key === "s") return stepState;
  if (key === "/") return focusFilter;
  if (!pictures) return undefined;
  const arrow = ARROWS.get(key);
  if (arrow) return () => (shift ? movePixel(...arrow) : panBy(arrow[0] * PAN_STEP, arrow[1] * PAN_STEP));
  if (key === " " && offers("flip")) return flip;
  if (key === "[" || key === "]") return () => setSwipe(swipe + (key === "]" ? 0.04 : -0.04));
  return TOOLS.find((tool) => tool.key === (key === "=" ? "+" : key) && tool.isOffered?.() !== false)?.act;
}

function focusFilter() {
  byId("list").classList.add("open");
  filterField.focus();
  filterField.select();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const pressesButton = event.key === " " && event.target instanceof Element && event.target.matches("button, summary");
  if (event.target === filterField || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actionOf(event.key.toLowerCase(), event.shiftKey);
  if (!action) return;
  event.preventDefault();
  pointed = null;
  action();
}

/** Where each pointer that is down was last seen. @type {Map<number, Pair>} */
const pointers = new Map();
/** What the pointers are doing. A press that has not strayed from its start is a click. */
let gesture = { kind: "click", start: [0, 0] };

/** @param {MouseEvent} event @returns {Pair} */
function pointOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {number[]} from @param {number[]} to */
function distance(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** @param {Pair | null} pixel */
function pointAt(pixel) {
  pointed = pixel;
  showValues();
}

/** @param {Pair} point */
function isOnHandle([x]) {
  return currentView() === "swipe" && Math.abs(x - swipe * canvas.clientWidth) < HANDLE_REACH;
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pointOf(event));
  gesture = { kind: pointers.size > 1 ? "pan" : "click", start: pointOf(event) };
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  const to = pointOf(event);
  const from = pointers.get(event.pointerId);
  if (!from) {
    canvas.style.cursor = isOnHandle(to) ? "ew-resize" : "";
    return pointAt(pixelAt(pointUnder(...to)));
  }
  if (gesture.kind === "click") {
    if (distance(gesture.start, to) <= CLICK_REACH) return;
    gesture.kind = isOnHandle(from) ? "swipe" : "pan";
  }
  pointers.set(event.pointerId, to);
  if (gesture.kind === "swipe") return setSwipe(to[0] / canvas.clientWidth);
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  if (!other) return panBy(from[0] - to[0], from[1] - to[1]);
  const middle = pointUnder((from[0] + other[0]) / 2, (from[1] + other[1]) / 2);
  zoomBy(Math.max(1, distance(to, other)) / Math.max(1, distance(from, other)), middle);
  panBy((from[0] - to[0]) / 2, (from[1] - to[1]) / 2);
}

/** @param {PointerEvent} event */
function onPointerUp(event) {
  const wasDown = pointers.delete(event.pointerId);
  if (wasDown && gesture.kind === "click" && event.type === "pointerup") adjust({ pixel: pixelAt(pointUnder(...pointOf(event))) });
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  // A touchpad sends many small steps, and a wheel that counts in lines a few large ones.
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
  zoomBy(2 ** (-clamp(pixels, -120, 120) / 240), pointUnder(...pointOf(event)));
}

function setUpControls() {
  byId("tools").append(...toolButtons);
  byId("previous").onclick = () => stepEntry(-1);
  byId("next").onclick = () => stepEntry(1);
  addEventListener("keydown", onKey);
  // Space should flip after a click, and not press the same button again.
  addEventListener("click", (event) => event.detail > 0 && event.target instanceof Element && event.target.closest("button")?.blur());
  canvas.onpointerdown = onPointerDown;
  canvas.onpointermove = onPointerMove;
  canvas.onpointerup = canvas.onpointercancel = onPointerUp;
  canvas.onpointerleave = () => pointAt(null);
  canvas.addEventListener("wheel", onWheel, { passive: false });
  new ResizeObserver(draw).observe(canvas);
}

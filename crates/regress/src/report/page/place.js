// Where the reader is. The address holds all of it, so a link, a reload and Back lead there again.

const VIEWS = ["side", "flip", "swipe", "heat", "group"];
const LEAST_ZOOM = 0.02;
const MOST_ZOOM = 160;
/** No picture reaches this far. */
const FARTHEST = 1e6;

/** @typedef {{ x: number, y: number, zoom: number }} Camera The point in the middle of a pane, and its scale. */

const place = {
  /** The index of the open entry. */
  entry: 0,
  view: VIEWS[0],
  /** Whether the flip view shows the expected picture. */
  flipped: false,
  alpha: false,
  checker: true,
  /** @type {Pair | null} */
  pixel: null,
  /** Null while the picture is fitted. @type {Camera | null} */
  camera: null,
  /** The list shows only this state, all that are "failing", or with "" all. */
  state: "",
  filter: "",
};

/** The indices of each case's entries. @type {Map<string, number[]>} */
const entriesByCase = new Map();
report.entries.forEach(({ name }, index) => entriesByCase.set(name, [...(entriesByCase.get(name) ?? []), index]));

/** The entries of one frame of a case; a trace has no frame. @param {string} name @param {number | undefined} frame */
function entriesOfFrame(name, frame) {
  return (entriesByCase.get(name) ?? []).filter((index) => report.entries[index].picture?.frame === frame);
}

/** @param {typeof place} there */
function addressOf(there) {
  const { name, picture } = report.entries[there.entry];
  const { camera } = there;
  const fields = {
    case: name,
    frame: picture?.frame,
    nth: entriesOfFrame(name, picture?.frame).indexOf(there.entry),
    view: picture && there.view,
    pixel: there.pixel?.join(),
    at: camera && [camera.x, camera.y].map((value) => Number(value.toFixed(2))).join(),
    zoom: camera && Number(camera.zoom.toPrecision(4)),
    show: picture && there.view === "flip" && there.flipped && "expected",
    alpha: there.alpha && "alone",
    checker: !there.checker && "off",
    state: there.state,
    filter: there.filter,
  };
  /** @param {unknown} value */
  const encode = (value) => encodeURIComponent(String(value)).replace(/%2F|%2C/g, decodeURIComponent);
  return "#" + Object.entries(fields).flatMap(([key, value]) => (value ? [`${key}=${encode(value)}`] : [])).join("&");
}

/** @param {string | null} text @returns {Pair | null} */
function parsePair(text) {
  const [x, y] = (text ?? "").split(",").map(parseFloat);
  return Math.abs(x) < FARTHEST && Math.abs(y) < FARTHEST ? [x, y] : null;
}

/** Goes where the address says. Returns the name of its case, if the report has none such. */
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const wanted = fields.get("case");
  const name = entriesByCase.has(wanted ?? "") ? wanted : [...entriesByCase.keys()].find((it) => it.endsWith(`/${wanted}`));
  const ofFrame = entriesOfFrame(name ?? "", Number(fields.get("frame")) || undefined);
  const pixel = parsePair(fields.get("pixel"));
  const at = parsePair(fields.get("at"));
  const zoom = Number(fields.get("zoom"));
  place.state = fields.get("state") ?? "";
  place.filter = fields.get("filter") ?? "";
  place.entry = ofFrame[Number(fields.get("nth"))] ?? entriesByCase.get(name ?? "")?.[0] ?? listed()[0] ?? 0;
  place.view = VIEWS.find((view) => view === fields.get("view")) ?? VIEWS[0];
  place.flipped = fields.get("show") === "expected";
  place.alpha = fields.has("alpha");
  place.checker = !fields.has("checker");
  place.pixel = pixel && [Math.floor(pixel[0]), Math.floor(pixel[1])];
  place.camera = at && zoom > 0 ? { x: at[0], y: at[1], zoom: clamp(zoom, LEAST_ZOOM, MOST_ZOOM) } : null;
  return name ? null : wanted;
}

let pendingAddress = 0;

/** Keeps the address current. Browsers limit how often it may change, so a drag changes it once. */
function noteAddress() {
  clearTimeout(pendingAddress);
  pendingAddress = window.setTimeout(() => history.replaceState(null, "", addressOf(place)), 100);
}

/** Goes somewhere that Back returns from. @param {Partial<typeof place>} change */
function go(change) {
  clearTimeout(pendingAddress);
  const here = addressOf(place);
  history.replaceState(null, "", here);
  Object.assign(place, change);
  if (addressOf(place) !== here) history.pushState(null, "", addressOf(place));
  show();
}

/** What changes when another entry is opened. @param {number} entry */
function opening(entry) {
  return { entry, pixel: null, camera: null, flipped: false };
}

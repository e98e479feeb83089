// Showing the place that the reader is at.

/** The entry on show, and a count by which an exhibit that arrives too late knows it. */
const opened = { entry: -1, turn: 0 };

/** @param {string | null} lostCase A case that the link named, and the report lacks. */
function show(lostCase = null) {
  showList();
  showHeader(report.entries[place.entry], lostCase);
  if (opened.entry === place.entry) return showPictures();
  opened.entry = place.entry;
  const turn = ++opened.turn;
  busyWith(() => showEntry(report.entries[place.entry], () => opened.turn === turn));
}

let tasks = 0;

/** Marks the page as busy until a task is done, and says so if that fails. @param {() => Promise<unknown>} task */
async function busyWith(task) {
  const { turn } = opened;
  tasks++;
  document.body.ariaBusy = "true";
  await task().catch((error) => opened.turn === turn && byId("verdict").append(`\n${error.message}`));
  document.body.ariaBusy = String(--tasks > 0);
}

/** @param {Entry} entry @param {() => boolean} isCurrent */
async function showEntry(entry, isCurrent) {
  const { picture } = entry;
  pictures = pointed = null;
  byId("stage").hidden = !picture;
  byId("trace").hidden = Boolean(picture) || entry.exhibit === null;
  byId("trace").replaceChildren();
  byId("details").replaceChildren();
  byId("details").parentElement?.classList.toggle("bare", entry.exhibit === null);
  showSteps(entry);
  draw();
  if (entry.exhibit === null) return;

  const exhibit = JSON.parse(await readScript(entry.exhibit, "json"));
  if (!isCurrent()) return;
  if (!picture) return showTrace(exhibit);
  const thumbnails = showEvidence(picture, exhibit);
  const layers = layersOf(entry.exhibit, exhibit, picture.source);
  const compared = [layers.actual.sheet, layers.expected?.sheet, layers.difference?.marks, ...layers.references.map((it) => it.sheet)];
  await Promise.all(compared.map((sheet) => sheet?.open()));
  if (!isCurrent()) return;
  pictures = layers;
  showPictures();

  // The other pictures need not wait for the blamed group's.
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await Promise.all(layers.buffers.map(({ sheet }) => sheet.open()));
  if (!isCurrent()) return;
  layers.buffers.forEach(({ sheet }, at) => drawThumbnail(thumbnails[at], sheet));
  if (currentView() === "group") showPictures();
}

setUpList();
setUpControls();
addEventListener("popstate", () => {
  clearTimeout(pendingAddress);
  show(readAddress());
});
show(readAddress());

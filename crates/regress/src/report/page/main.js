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
  const isCurrent = () => opened.turn === turn;
  document.body.ariaBusy = "true";
  showEntry(report.entries[place.entry], isCurrent)
    .catch((error) => isCurrent() && byId("verdict").append(`\n${error.message}`))
    .finally(() => isCurrent() && (document.body.ariaBusy = "false"));
}

/** @param {Entry} entry @param {() => boolean} isCurrent */
async function showEntry(entry, isCurrent) {
  const { picture } = entry;
  pictures = null;
  byId("stage").hidden = !picture;
  byId("trace").hidden = Boolean(picture) || entry.exhibit === null;
  byId("trace").replaceChildren();
  byId("details").replaceChildren();
  byId("details").parentElement?.classList.toggle("bare", entry.exhibit === null);
  showSteps(entry);
  draw();
  if (entry.exhibit === null) return;

  const exhibit = await readExhibit(entry.exhibit);
  if (!isCurrent()) return;
  if (!picture) return showTrace(exhibit);
  const thumbnails = showEvidence(picture, exhibit);
  const unpacked = await unpackPictures(exhibit, picture.source);
  if (!isCurrent()) return;
  pictures = unpacked;
  showPictures();
  if (!exhibit.group) return;

  unpacked.buffers = await unpackBuffers(exhibit.group.sheets);
  if (!isCurrent()) return;
  unpacked.buffers.forEach(({ sheet }, at) => drawThumbnail(thumbnails[at], sheet));
  if (currentView() === "group") showPictures();
}

setUpList();
setUpControls();
addEventListener("popstate", () => {
  clearTimeout(pendingAddress);
  show(readAddress());
});
show(readAddress());

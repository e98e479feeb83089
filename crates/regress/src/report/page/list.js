// The list of cases, and its filters.

/** Thousands of rows would take a while, so they are added as they are reached. */
const ROWS_AT_ONCE = 100;

const failingStates = new Set(report.states.filter((state) => state.fails).map((state) => state.name));
const filterField = /** @type {HTMLInputElement} */ (byId("filter"));

/** The folders that all cases share, which tell none apart. */
const sharedPrefix = report.entries.reduce((prefix, { name }) => {
  while (!name.startsWith(prefix)) prefix = prefix.replace(/[^/]*\/$/, "");
  return prefix;
}, report.entries[0].name.replace(/[^/]*$/, ""));

/** @param {Entry} entry */
function shortName(entry) {
  return entry.name.slice(sharedPrefix.length);
}

/** The indices of the entries that the filters let through. */
function listed() {
  const words = place.filter.toLowerCase().split(/\s+/);
  return report.entries.flatMap(({ name, state }, index) => {
    const fails = failingStates.has(state);
    // Someone who looks for what "failed" means all that fails the run.
    const text = `${name} ${state} ${fails ? "failed failing fails" : ""}`.toLowerCase();
    const hasState = [state, "", fails && "failing"].includes(place.state);
    return hasState && words.every((word) => text.includes(word)) ? [index] : [];
  });
}

/** @param {Entry} entry */
function summary({ state, picture, exhibit }) {
  if (!picture) return exhibit === null ? state : `${state} · trace`;
  const wrong = picture.fault && picture.wrong_pixels ? ` · ${picture.wrong_pixels} wrong` : "";
  return `${state} · frame ${picture.frame}${wrong}`;
}

/** @param {number} index */
function row(index) {
  const entry = report.entries[index];
  const name = shortName(entry);
  const cut = name.lastIndexOf("/") + 1;
  const folder = element("span", { className: "dim" }, name.slice(0, cut));
  const link = element("a", { title: entry.name }, folder, name.slice(cut), element("small", {}, summary(entry)));
  link.href = addressOf({ ...place, ...opening(index) });
  link.dataset.state = entry.state;
  link.dataset.index = String(index);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openEntry(index);
  };
  return link;
}

/** @param {number} index */
function openEntry(index) {
  byId("list").classList.remove("open");
  go(opening(index));
}

/** The entries that pass the filters, and the run of them that has rows. */
const rows = { filters: "?", indices: /** @type {number[]} */ ([]), start: 0, end: 0 };

const endOfRows = new IntersectionObserver((seen) => {
  if (seen.some((it) => it.isIntersecting)) fillList(rows.start, rows.end + ROWS_AT_ONCE);
});

/** @param {number} start @param {number} end */
function fillList(start, end) {
  const list = byId("cases");
  const isLonger = start === rows.start && end > rows.end && rows.end > 0;
  if (isLonger) list.append(...rows.indices.slice(rows.end, end).map(row));
  else list.replaceChildren(...rows.indices.slice(start, end).map(row));
  if (!isLonger && start > 0) {
    const onclick = () => fillList(Math.max(0, start - ROWS_AT_ONCE), rows.end);
    list.prepend(element("button", { onclick }, `Show the ${Math.min(start, ROWS_AT_ONCE)} before`));
  }
  if (!rows.indices.length) list.append(element("p", { className: "dim" }, "No case matches."));
  Object.assign(rows, { start, end });
  endOfRows.disconnect();
  if (end < rows.indices.length && list.lastElementChild) endOfRows.observe(list.lastElementChild);
  markCurrentRow();
}

function markCurrentRow() {
  byId("cases").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = byId("cases").querySelector(`[data-index="${place.entry}"]`);
  current?.setAttribute("aria-current", "true");
  return current;
}

function showList() {
  if (filterField.value !== place.filter) filterField.value = place.filter;
  for (const button of byId("states").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === place.state));
  }
  const filters = JSON.stringify([place.state, place.filter]);
  if (filters !== rows.filters) {
    Object.assign(rows, { filters, indices: listed(), end: 0 });
    fillList(0, ROWS_AT_ONCE);
  }
  const position = rows.indices.indexOf(place.entry);
  if (position >= 0 && (position < rows.start || position >= rows.end) && document.activeElement !== filterField) {
    fillList(Math.max(0, position - ROWS_AT_ONCE), position + ROWS_AT_ONCE);
  }
  markCurrentRow()?.scrollIntoView({ block: "nearest" });
}

/** Opens the next or the previous entry that is listed. @param {1 | -1} direction */
function stepEntry(direction) {
  const beyond = rows.indices.filter((index) => Math.sign(index - place.entry) === direction);
  const next = beyond.at(direction > 0 ? 0 : -1);
  if (next !== undefined) openEntry(next);
}

/** @param {string} state */
function filterByState(state) {
  const before = place.state;
  place.state = state;
  const indices = listed();
  place.state = before;
  go({ state, ...(indices.length && !indices.includes(place.entry) ? opening(indices[0]) : {}) });
}

/** The states that the list can be cut down to, each with its count. @returns {[string, number][]} */
function stateChoices() {
  /** @param {typeof report.states} states */
  const total = (states) => states.reduce((sum, state) => sum + state.count, 0);
  const failing = total(report.states.filter((state) => state.fails));
  const each = report.states.map((state) => /** @type {[string, number]} */ ([state.name, state.count]));
  return [["", total(report.states)], ["failing", failing], ...each];
}

function stepState() {
  const states = stateChoices().map(([state]) => state);
  filterByState(states[(states.indexOf(place.state) + 1) % states.length]);
}

function setUpList() {
  for (const [value, count] of stateChoices()) {
    const title = "S goes to the next state";
    byId("states").append(element("button", { value, title, onclick: () => filterByState(value) }, `${value || "all"} ${count}`));
  }
  filterField.oninput = () => {
    place.filter = filterField.value;
    showList();
    noteAddress();
  };
  filterField.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    filterField.blur();
    if (event.key === "Enter" && rows.indices.length) openEntry(rows.indices[0]);
  };
  byId("open-list").onclick = () => byId("list").classList.add("open");
  byId("close-list").onclick = () => byId("list").classList.remove("open");
  byId("unused").hidden = !report.unused.length;
  byId("unused").append(element("summary", {}, `Unused baselines: ${report.unused.length}`));
  for (const file of report.unused) byId("unused").append(element("p", { className: "dim" }, file));
}

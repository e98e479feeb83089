// All that is said about an entry in words: its verdict, its next steps, a pixel's history and a trace.

/** @param {Entry} entry @param {string | null} lostCase A case that the link named, and the report lacks. */
function showHeader(entry, lostCase) {
  const { picture, excuse, state } = entry;
  document.title = `${shortName(entry)} · ${state} · Acetate`;
  Object.assign(byId("name"), { textContent: shortName(entry), title: entry.name });
  byId("state").textContent = byId("state").dataset.state = state;

  const lines = lostCase ? [`This report has no case ${lostCase}, so here is another.`] : [];
  if (picture) {
    const worst = picture.worst_pixel ? `; the worst is off by ${picture.worst_error} at ${picture.worst_pixel.join(", ")}` : "";
    lines.push(`Frame ${picture.frame}: ${picture.fault ?? "it agrees with its baseline"}${worst}`);
  }
  lines.push(...entry.faults);
  if (state === "passed" && !picture) lines.push("All is as expected.");
  if (excuse !== null) lines.push(`${state === "known-failure" ? "Known to fail" : "It passes, but is marked as failing"}: ${excuse || "no reason is given"}`);
  byId("verdict").textContent = lines.join("\n");

  const blame = picture?.blame;
  byId("blame").hidden = !blame;
  if (blame) {
    const isGroup = blame.group === blame.path;
    const subject = isGroup ? `Group ${blame.path}` : blame.path === "/" ? "The stage" : `Node ${blame.path}`;
    const around = blame.group && !isGroup ? ` in group ${blame.group}` : "";
    byId("blame").replaceChildren(element("b", {}, subject), `${around}: ${blame.cause}`);
  }
}

/** @param {string} title @param {(Node | string)[]} content */
function addSection(title, ...content) {
  byId("details").append(element("h3", {}, title), ...content);
}

/** @param {Entry} entry */
function showSteps(entry) {
  const steps = entry.steps.map(({ purpose, command }) => {
    const code = element("code");
    code.dataset.command = command;
    const button = element("button", { onclick: () => copy(code, button) }, "Copy");
    return element("div", { className: "step" }, element("small", {}, purpose), code, button);
  });
  addSection("What now", ...steps);
  aimCommands();
}

/** The commands about a pixel follow the chosen one. */
function aimCommands() {
  for (const code of byId("details").querySelectorAll("code")) {
    const command = code.dataset.command ?? "";
    const aimed = place.pixel ? command.replace(/--pixel \d+,\d+(?=( -o \S+)?$)/, `--pixel ${place.pixel}`) : command;
    // A line must not break after the dashes of a flag.
    const words = aimed.split(/( )/).map((word) => (word.startsWith("-") ? element("span", {}, word) : word));
    if (code.textContent !== aimed) code.replaceChildren(...words);
  }
}

/** @param {HTMLElement} code @param {HTMLElement} button */
async function copy(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    // A page that is served without TLS has no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

/** Returns the canvases for the blamed group's buffers. @param {PictureEntry} picture @param {PictureExhibit} exhibit */
function showEvidence({ blame, tolerance }, { group, history, references }) {
  const others = blame?.changes.filter((change) => change.path !== blame.path || !blame.cause.includes(change.cause)) ?? [];
  const thumbnails = group ? BUFFER_NAMES.map(() => element("canvas", { width: 208, height: 156, onclick: () => go({ view: "group" }) })) : [];
  if (group) addSection(`Group ${group.path}, in ${group.mode} mode`, thirds(BUFFER_NAMES), element("div", { className: "thirds" }, ...thumbnails));
  if (history) showHistory(history);
  if (others.length) addSection("Also changed", bullets(others.map(({ path, cause }) => `${path}: ${cause}`)));
  if (references.length) addSection("Ours against other references", bullets(references.map(({ name, note }) => `${name}: ${note}`)));
  const { levels, slack, max_wrong: allowed, reason } = tolerance;
  if (levels || slack || allowed || reason) {
    const rule = `Levels: ${levels}. Slack: ${slack}. Wrong pixels allowed: ${allowed}.`;
    addSection("Tolerance", element("p", {}, reason ?? "No reason is given."), element("small", {}, rule));
  }
  return thumbnails;
}

/** @param {string[]} items */
function bullets(items) {
  return element("ul", {}, ...items.map((item) => element("li", {}, item)));
}

/** @param {string[]} titles */
function thirds(titles) {
  return element("div", { className: "thirds" }, ...titles.map((title) => element("small", {}, title)));
}

/** @param {number[]} premultiplied */
function colorValue(premultiplied) {
  const alpha = premultiplied[3];
  const straight = premultiplied.slice(0, 3).map((channel) => (alpha ? (channel * 255) / alpha : 0));
  const color = `rgb(${straight.join(" ")} / ${alpha / 255})`;
  const swatch = element("i");
  swatch.style.background = `linear-gradient(${color}, ${color}), repeating-conic-gradient(#fff 0 25%, #ccc 0 50%) 0 0 / 8px 8px`;
  return element("span", { className: "value" }, swatch, premultiplied.join(" "));
}

/** @param {PixelHistory} story */
function showHistory({ pixel, history, rejected }) {
  const steps = history.map(({ action, path, nesting, mode, samples, source, destination, result }) => {
    const verb = action === "blend" ? mode : action === "draw" && samples < 16 ? `draw ${samples}/16` : action;
    const title = element("div", {}, element("b", {}, verb), element("span", { className: "dim" }, path));
    title.style.paddingLeft = `${10 * Math.min(nesting, 8)}px`;
    return element("div", { className: "touch" }, title, element("div", { className: "thirds" }, ...[source, destination, result].map(colorValue)));
  });
  const note = element("small", {}, "In premultiplied RGBA, as the renderer holds it.");
  addSection(`History of the worst pixel, ${pixel.join(", ")}`, note, thirds(["source", "destination", "result"]), ...steps);
  if (rejected.length) addSection("Not drawn there", bullets(rejected.map(({ path, cause }) => `${path}: ${cause}`)));
}

/** A line, with the part in which it differs from its partner marked. @param {string} text @param {string} [partner] */
function highlighted(text, partner) {
  if (partner === undefined) return [text];
  const own = [...text];
  const other = [...partner];
  const shortest = Math.min(own.length, other.length);
  let start = 0;
  while (start < shortest && own[start] === other[start]) start++;
  let tail = 0;
  while (start + tail < shortest && own.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const end = own.length - tail;
  return [own.slice(0, start).join(""), element("mark", {}, own.slice(start, end).join("")), own.slice(end).join("")];
}

/** Within a run of changed lines, the first expected one goes with the first actual one. @param {TraceLine[]} lines */
function partners(lines) {
  /** @type {Map<TraceLine, string>} */
  const found = new Map();
  /** @type {TraceLine[]} */
  let waiting = [];
  for (const line of lines) {
    if (line[0] === " ") waiting = [];
    if (line[0] === "-") waiting.push(line);
    const partner = line[0] === "+" && waiting.shift();
    if (partner) found.set(line, partner[3]).set(partner, line[3]);
  }
  return found;
}

/** @param {TraceExhibit} trace */
function showTrace({ hunks, left_out: leftOut }) {
  const tables = hunks.map((lines) => {
    const partnerOf = partners(lines);
    const tableRows = lines.map((line) => {
      const [sign, expected, actual, text] = line;
      const margin = [expected ?? "", actual ?? "", sign].map((cell) => element("td", {}, String(cell)));
      const className = { "-": "expected", "+": "actual" }[sign] ?? "";
      return element("tr", { className }, ...margin, element("td", {}, ...highlighted(text, partnerOf.get(line))));
    });
    return element("table", {}, ...tableRows);
  });
  const legend = element("p", { className: "dim" }, "− is expected, + is traced");
  const rest = leftOut ? [element("p", { className: "dim" }, `${leftOut} more lines of this diff are left out.`)] : [];
  byId("trace").replaceChildren(legend, ...tables, ...rest);
}

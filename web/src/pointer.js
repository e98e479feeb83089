// The mouse, a pen or the first finger, as lines of an input file.

/** The bits of `PointerEvent.buttons`, and what each button's lines are for going down and up. */
const BUTTONS = /** @type {const} */ ([
  [1, "down", "up"],
  [2, "button-down right", "button-up right"],
  [4, "button-down middle", "button-up middle"],
]);
/** Flash turned three lines for each notch, which browsers report as about 100 pixels. */
const PIXELS_A_LINE = 100 / 3;

/**
 * @param {HTMLElement} area What the canvas fills.
 * @param {object} movie
 * @param {(line: string) => void} movie.send
 * @param {() => { width: number, height: number }} movie.size The canvas's, in its own pixels.
 * @param {() => boolean} movie.takesWheel Whether the wheel is kept from scrolling the page.
 */
export function followPointer(area, { send, size, takesWheel }) {
  let held = 0;
  let lines = 0;

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!event.isPrimary) return;
    const box = area.getBoundingClientRect();
    const x = ((event.clientX - box.left) * size().width) / box.width;
    const y = ((event.clientY - box.top) * size().height) / box.height;
    if (!Number.isFinite(x + y)) return;
    if (event.type === "pointerdown") area.setPointerCapture(event.pointerId);
    // A drag that began elsewhere presses nothing.
    const buttons = event.type === "pointerdown" || held ? event.buttons : 0;
    send(`move ${x} ${y}`);
    for (const [bit, down, up] of BUTTONS) {
      if ((buttons ^ held) & bit) send(`${buttons & bit ? down : up} ${x} ${y}`);
    }
    held = buttons;
  }

  /** The browser has taken the finger to scroll with, which must not count as a click. @param {PointerEvent} event */
  function cancel(event) {
    if (!event.isPrimary) return;
    for (const [bit, , up] of BUTTONS) {
      if (held & bit) send(`${up} -1 -1`);
    }
    held = 0;
  }

  /** @param {WheelEvent} event */
  function turn(event) {
    if (event.ctrlKey) return;
    if (takesWheel()) event.preventDefault();
    lines -= event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / PIXELS_A_LINE : event.deltaY;
    const whole = Math.round(lines);
    lines -= whole;
    if (whole) send(`wheel ${whole}`);
  }

  area.addEventListener("pointerdown", follow);
  area.addEventListener("pointermove", follow);
  area.addEventListener("pointerup", follow);
  area.addEventListener("pointercancel", cancel);
  area.addEventListener("pointerleave", (event) => event.isPrimary && send("leave"));
  area.addEventListener("wheel", turn, { passive: false });
  area.addEventListener("contextmenu", (event) => event.preventDefault());
}

// The insides of the element, which outlast any one movie.

/** @import { MovieFacts, PlayerControls } from "../acetate.js" */
/** @import { Status, Viewport } from "./protocol.js" */

import { lengthOf } from "./attributes.js";
import { Bar } from "./bar.js";
import { make } from "./dom.js";
import { Keyboard } from "./keyboard.js";
import { Notices } from "./notices.js";
import { followPointer } from "./pointer.js";
import { style } from "./style.js";

/** Flash's default stage, which the element has until it knows the movie's. */
const USUAL_STAGE = { width: 550, height: 400 };

export class View {
  #player;
  #size = new CSSStyleSheet();
  #field = make("textarea", { readOnly: true, inputMode: "none", autocapitalize: "off", spellcheck: false, ariaLabel: "Flash movie" });
  #keyboard;
  stage = make("div", { className: "stage" });
  notices = new Notices();
  bar;
  /** @type {Viewport} */
  viewport = { ...USUAL_STAGE, pixelRatio: 1 };

  /**
   * @param {HTMLElement & PlayerControls} player
   * @param {(line: string) => void} send Gives the movie input.
   */
  constructor(player, send) {
    this.#player = player;
    this.#keyboard = new Keyboard(this.#field, send);
    this.bar = new Bar(player, this.stage);
    const root = player.attachShadow({ mode: "open", delegatesFocus: true });
    root.adoptedStyleSheets = [style, this.#size];
    root.append(make("div", { className: "frame" }, this.stage, this.#field, this.bar.element, this.notices.element));

    const takesWheel = () => root.activeElement === this.#field && this.#keyboard.isUsed;
    followPointer(this.stage, { send, takesWheel, size: () => this.viewport });
    this.stage.addEventListener("pointerdown", () => this.#field.focus({ preventScroll: true }));
    this.stage.addEventListener("mousedown", (event) => event.preventDefault());
    this.stage.addEventListener("pointerup", (event) => {
      // A phone brings up its keyboard only for a field that gets the focus during a touch.
      if (event.pointerType !== "touch" || this.#field.readOnly) return;
      this.#field.blur();
      this.#field.focus({ preventScroll: true });
    });
  }

  /** A canvas that has been given to one worker cannot be given to another. */
  newCanvas() {
    const canvas = make("canvas", {});
    this.stage.replaceChildren(canvas);
    return canvas.transferControlToOffscreen();
  }

  /** Sizes the element as a picture is sized. The page's own rules come first. @param {MovieFacts | null} movie */
  fit(movie) {
    const stage = movie?.width && movie.height ? movie : USUAL_STAGE;
    const width = lengthOf(this.#player, "width");
    const height = lengthOf(this.#player, "height");
    this.#size.replaceSync(`:host {
      contain-intrinsic-size: ${stage.width}px ${stage.height}px;
      aspect-ratio: ${stage.width} / ${stage.height};
      ${width ? `width: ${width}` : height ? "" : "max-width: 100%"};
      ${height ? `height: ${height}` : ""};
    }`);
    this.#keyboard.isUsed = movie?.usesKeyboard ?? false;
  }

  /** @param {Status} status */
  showStatus({ cursor, caret, isSeeking }) {
    this.stage.style.cursor = isSeeking ? "progress" : cursor;
    this.#keyboard.setWantsText(caret !== null);
    // An input method puts its window beside the field.
    const percent = (/** @type {number} */ share) => `${Math.min(Math.max(100 * share, 0), 95)}%`;
    this.#field.style.left = percent((caret?.[0] ?? 0) / this.viewport.width);
    this.#field.style.top = percent((caret?.[1] ?? 0) / this.viewport.height);
    this.bar.update();
  }
}

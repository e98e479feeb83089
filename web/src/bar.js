// The bar of controls. It keeps out of the movie's way until the pointer rests near the bottom edge.

/** @import { PlayerControls } from "../acetate.js" */

import { make, showIcon } from "./dom.js";

const NEAR_PIXELS = 44;
const REST_MILLISECONDS = 200;
/** How long a touch shows the button that brings up the bar. */
const OFFER_MILLISECONDS = 3000;

export class Bar {
  #player;
  #play = make("button", { className: "play" });
  #restart = make("button", { className: "restart" });
  #seek = make("input", { className: "seek", type: "range", min: "1", ariaLabel: "Frame" });
  #position = make("span", { className: "position" });
  #mute = make("button", { className: "mute" });
  #volume = make("input", { className: "volume", type: "range", max: "1", step: "0.05", ariaLabel: "Volume" });
  #fullScreen = make("button", { className: "full-screen" });
  #more = make("button", { className: "more", hidden: true });
  #bar = make("div", { className: "bar" }, this.#play, this.#restart, this.#seek, this.#position, this.#mute, this.#volume, this.#fullScreen);
  element = make("div", {}, this.#bar, this.#more);
  #isWanted = false;
  #isDragged = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {HTMLElement & PlayerControls} player
   * @param {HTMLElement} stage
   */
  constructor(player, stage) {
    this.#player = player;
    showIcon(this.#restart, "restart", "Start again");
    showIcon(this.#more, "more", "Controls");
    // The player shows why a seek fails.
    const seek = (/** @type {number} */ frame) => player.seek(frame).catch(() => {});
    this.#play.onclick = () => (player.paused = !player.paused);
    this.#restart.onclick = () => seek(1);
    this.#mute.onclick = () => (player.muted = !player.muted);
    this.#fullScreen.onclick = () => (player.matches(":fullscreen") ? document.exitFullscreen() : player.requestFullscreen());
    this.#more.onclick = () => this.#want(!this.#isWanted);
    this.#volume.oninput = () => Object.assign(player, { volume: this.#volume.valueAsNumber, muted: false });
    this.#seek.oninput = () => {
      this.#isDragged = true;
      this.update();
    };
    this.#seek.onchange = async () => {
      await seek(this.#seek.valueAsNumber);
      this.#isDragged = false;
      this.update();
    };
    // After a click on a button, the keys are still the movie's.
    this.element.onmousedown = (event) => void (event.target instanceof HTMLInputElement || event.preventDefault());

    stage.addEventListener("pointermove", (event) => this.#follow(event, stage));
    stage.addEventListener("pointerdown", (event) => event.pointerType === "touch" && this.#offer());
    stage.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && clearTimeout(this.#timer));
    player.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#want(false));
    player.addEventListener("fullscreenchange", () => this.update());
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement} stage
   */
  #follow(event, stage) {
    if (event.pointerType === "touch") return;
    clearTimeout(this.#timer);
    const isNear = event.buttons === 0 && stage.getBoundingClientRect().bottom - event.clientY < NEAR_PIXELS;
    // Over a button or a field of the movie's own, the bar stays away.
    if (isNear) this.#timer = setTimeout(() => this.#want(!["pointer", "text"].includes(stage.style.cursor)), REST_MILLISECONDS);
    else this.#want(false);
  }

  #offer() {
    this.#want(false);
    this.#more.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#more.hidden = true), OFFER_MILLISECONDS);
  }

  /** @param {boolean} isWanted */
  #want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    this.update();
  }

  update() {
    const player = this.#player;
    const isFull = player.matches(":fullscreen");
    this.element.hidden = !player.movie || player.hasAttribute("nocontrols");
    this.#bar.classList.toggle("shown", this.#isWanted || player.paused);
    showIcon(this.#play, player.paused ? "play" : "pause", player.paused ? "Play" : "Pause");
    showIcon(this.#mute, player.muted ? "muted" : "sound", player.muted ? "Unmute" : "Mute");
    showIcon(this.#fullScreen, isFull ? "shrink" : "enlarge", isFull ? "Leave full screen" : "Full screen");
    this.#fullScreen.hidden = !document.fullscreenEnabled;
    this.#volume.value = String(player.muted ? 0 : player.volume);
    this.#seek.hidden = this.#position.hidden = player.frameCount < 2;
    this.#seek.max = String(player.frameCount);
    if (!this.#isDragged) this.#seek.value = String(player.frame);
    this.#position.textContent = `${this.#seek.value} / ${player.frameCount}`;
  }
}

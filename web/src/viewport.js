// How many of the screen's own pixels an element covers.

/** @import { Viewport } from "./protocol.js" */

/** Some browsers make no larger canvas. Past this the picture is stretched. */
const MOST_PIXELS = 4096 * 4096;
const LONGEST_SIDE = 8192;

/**
 * Null while the element does not show.
 * @param {HTMLElement} element
 * @param {ResizeObserverSize} [reported] Its size in the screen's pixels, where the browser tells.
 * @returns {Viewport | null}
 */
export function measure(element, reported) {
  const style = getComputedStyle(element);
  /** @type {(length: string, exact?: number) => number} */
  const side = (length, exact = NaN) => {
    const estimate = parseFloat(length) * devicePixelRatio;
    // What is reported leaves out the density that developer tools emulate.
    return Math.abs(exact - estimate) <= 1 ? exact : Math.round(estimate);
  };
  const width = side(style.width, reported?.inlineSize);
  const height = side(style.height, reported?.blockSize);
  if (!(element.clientWidth && element.clientHeight && width > 0 && height > 0)) return null;
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const scaled = (/** @type {number} */ length) => Math.max(1, Math.floor(length * scale));
  return { width: scaled(width), height: scaled(height), pixelRatio: devicePixelRatio * scale };
}

/**
 * Reports each new size, and each move to a screen of another density.
 * @param {HTMLElement} element
 * @param {(viewport: Viewport) => void} onChange
 * @param {AbortSignal} signal Ends it.
 */
export function watchSize(element, onChange, signal) {
  /** @param {ResizeObserverSize} [reported] */
  const report = (reported) => {
    const viewport = measure(element, reported);
    if (viewport) onChange(viewport);
  };
  const observer = new ResizeObserver(([entry]) => report(entry.devicePixelContentBoxSize?.[0]));
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());

  const watchDensity = () => {
    const changed = () => {
      report();
      watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true, signal });
  };
  watchDensity();
}

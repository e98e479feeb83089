// The fonts that stand in for a computer's own. Each is fetched when text first needs it.

/** Bundlers copy only the files whose addresses are written out like this. @type {Record<string, URL>} */
const FILES = {
  "LiberationSans-Regular": new URL("../fonts/LiberationSans-Regular.ttf", import.meta.url),
  "LiberationSans-Bold": new URL("../fonts/LiberationSans-Bold.ttf", import.meta.url),
  "LiberationSans-Italic": new URL("../fonts/LiberationSans-Italic.ttf", import.meta.url),
  "LiberationSans-BoldItalic": new URL("../fonts/LiberationSans-BoldItalic.ttf", import.meta.url),
  "LiberationSerif-Regular": new URL("../fonts/LiberationSerif-Regular.ttf", import.meta.url),
  "LiberationSerif-Bold": new URL("../fonts/LiberationSerif-Bold.ttf", import.meta.url),
  "LiberationSerif-Italic": new URL("../fonts/LiberationSerif-Italic.ttf", import.meta.url),
  "LiberationSerif-BoldItalic": new URL("../fonts/LiberationSerif-BoldItalic.ttf", import.meta.url),
  "LiberationMono-Regular": new URL("../fonts/LiberationMono-Regular.ttf", import.meta.url),
  "LiberationMono-Bold": new URL("../fonts/LiberationMono-Bold.ttf", import.meta.url),
  "LiberationMono-Italic": new URL("../fonts/LiberationMono-Italic.ttf", import.meta.url),
  "LiberationMono-BoldItalic": new URL("../fonts/LiberationMono-BoldItalic.ttf", import.meta.url),
  "Vera": new URL("../fonts/Vera.ttf", import.meta.url),
  "VeraBd": new URL("../fonts/VeraBd.ttf", import.meta.url),
  "VeraIt": new URL("../fonts/VeraIt.ttf", import.meta.url),
  "VeraBI": new URL("../fonts/VeraBI.ttf", import.meta.url),
};

/**
 * Blocks the worker, because a script may measure its text in the very next statement.
 * @param {string} name
 */
export function fetchFont(name) {
  const request = new XMLHttpRequest();
  request.open("GET", FILES[name], false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`the server answers ${request.status}`);
  return new Uint8Array(request.response);
}

// The page that plays a dropped file, or the one that `?movie=` names.

import "./acetate.js";

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const picker = /** @type {HTMLInputElement} */ (part("file"));
const player = /** @type {import("./acetate.js").AcetatePlayer} */ (document.querySelector("acetate-player"));

/** @param {string} name */
function showPlayer(name) {
  part("welcome").hidden = true;
  part("name").textContent = name;
  document.title = `${name} – Acetate`;
  player.hidden = false;
}

/** @param {File | undefined} file */
function playFile(file) {
  if (!file) return;
  showPlayer(file.name);
  player.paused = false;
  // The player shows why a file cannot be played.
  player.load(file).catch(() => {});
}

/** Anyone can write a link to this page, so it plays only what its own site serves. @param {string} address */
function playAddress(address) {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : null;
  if (url?.origin === location.origin && url.protocol === location.protocol) {
    showPlayer(address);
    player.src = url.href;
  } else {
    part("hint").role = "alert";
    part("hint").textContent = `?movie= takes an address on this site, such as games/movie.swf, and not ${address}`;
  }
}

part("hint").textContent = "It plays on this computer, and is sent nowhere.";
part("open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  playFile(picker.files?.[0]);
  picker.value = "";
});
player.addEventListener("load", () => player.focus());
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  playFile(event.dataTransfer?.files[0]);
});

const address = new URLSearchParams(location.search).get("movie");
if (address) playAddress(address);

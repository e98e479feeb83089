// A folder of cases in every state, and its report.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { PNG } from "pngjs";

export const HOSTILE = "<!--<script><img src=x onerror=window.attacked=1> $(touch attacked)'&#";
export const LONG_LINE = "x".repeat(300);

const SCENE = `version = 1
size = [60, 40]
background = "#4080c0"
[glass]
blend = "layer"
[glass.tint]
rect = [10, 5, 40, 30]
fill = "#808080"
[glass.tint.dot]
blend = "multiply"
rect = [20, 10, 10, 10]
fill = "#ff8000"
[ghost]
visible = false
rect = [0, 0, 60, 40]
`;

const VEIL = `version = 1
size = [16, 16]
[veil]
rect = [0, 0, 16, 16]
fill = { linear = [0, 0, 16, 0], stops = ["#fa641403", "#1464fac0"] }
`;

/** A SWF of one frame that traces these lines. @param {string[]} lines */
function tracingMovie(lines) {
  const actions = Buffer.concat(lines.map((line) => Buffer.from([0x96, (line.length + 2) & 255, (line.length + 2) >> 8, 0, ...Buffer.from(line), 0, 0x26])));
  const doAction = Buffer.from([0x3f, 0x03, 0, 0, 0, 0]);
  doAction.writeUInt32LE(actions.length + 1, 2);
  const header = Buffer.from([...Buffer.from("FWS"), 8, 0, 0, 0, 0, 0x48, 0x01, 0x90, 0x00, 0x64, 0x00, 0, 24, 1, 0]);
  const movie = Buffer.concat([header, doAction, actions, Buffer.from([0, 0x40, 0, 0, 0])]);
  movie.writeUInt32LE(movie.length, 4);
  return movie;
}

export class Desk {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "acetate-report-"));
  program = path.resolve(process.env.ACETATE ?? "../../target/debug/acetate");

  /** @param {string} name */
  path(name) {
    return path.join(this.folder, name);
  }

  /** @param {string} name @param {string | Buffer} contents */
  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
  }

  /** Runs a command as a user would paste it. @param {string} command */
  shell(command) {
    const env = { ...process.env, EDITOR: "cat", PATH: `${path.dirname(this.program)}:${process.env.PATH}` };
    return spawnSync("sh", ["-c", command], { cwd: this.folder, env, encoding: "utf8" });
  }

  /** @param {string} name @param {number} x @param {number} y */
  pixel(name, x, y) {
    const { width, data } = PNG.sync.read(fs.readFileSync(this.path(name)));
    return [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
  }

  remove() {
    fs.rmSync(this.folder, { recursive: true });
  }
}

export function deskWithReport() {
  const desk = new Desk();
  /** @param {string} name @param {string} settings @param {string} image */
  const addCase = (name, settings, image) => desk.write(`all/cases/${name}/case.toml`, `${settings}\n[[image]]\nframe = 1\n${image}`);
  const scene = "movie = '../../../scene.toml'\n";
  const old = "file = '../../../old.png'\n";

  desk.write("scene.toml", SCENE);
  desk.shell("acetate new-case scene.toml -o all/cases/blend/dot && acetate render scene.toml -o old.png");
  desk.write("scene.toml", SCENE.replace("multiply", "screen"));
  desk.shell("acetate render scene.toml -o now.png");
  desk.write("all/cases/blend/dot/forgotten.png", "");

  // No premultiplied pixel gives these values back.
  const theirs = new PNG({ width: 16, height: 16 });
  for (let at = 0; at < 256; at++) theirs.data.set([201, at, 7, at], 4 * at);
  desk.write("all/cases/veil/flash.png", PNG.sync.write(theirs));
  desk.write("veil.toml", VEIL);
  desk.shell("acetate render veil.toml -o veil.png");
  addCase("veil", "movie = '../../../veil.toml'\ntransparent = true", "file = 'flash.png'\nsource = 'flash'\nmax_wrong = 3\nreason = 'Flash dithers'");

  const lines = ["a", "b", "c", "d", "e", `${LONG_LINE} new end`, "f", "g", "h", "i"];
  desk.write("all/cases/trace/movie.swf", tracingMovie(lines));
  desk.write("all/cases/trace/trace.txt", lines.join("\n").replace("new", "old"));
  desk.write("all/cases/trace/case.toml", "movie = 'movie.swf'\nframes = 1\ntrace = 'trace.txt'");

  desk.write("all/cases/frames/case.toml", `${scene}[[image]]\nframe = 1\n${old}[[image]]\nframe = 7\n${old}`);
  addCase("shaders", scene, "file = '../../../now.png'\nreferences = { Ruffle = '../../../old.png', 'Our shader' = '../../../now.png' }");
  addCase("known", `${scene}known_failure = 'waits for the new blur'`, old);
  addCase("mended", `${scene}known_failure = true`, "file = '../../../now.png'");
  addCase("small", `${scene}size = [30, 20]`, old);
  addCase("lost", "movie = 'gone.swf'", old);
  addCase("typo", `${scene}colour = 1`, old);
  addCase(HOSTILE, scene, "file = '<script>.png'");
  for (let index = 0; index < 250; index++) addCase(`fine-${String(index).padStart(3, "0")}`, scene, "file = '../../../now.png'");
  desk.shell("acetate check all/cases --report report.html");

  // One wrong pixel in a picture so large that it opens as a preview.
  const large = VEIL.replace("[16, 16]", "[1921, 1080]").replace("[veil]", "[veil]\ntransform = 'rotate(9) scale(140)'");
  desk.write("large.toml", large);
  desk.shell("acetate new-case large.toml -o large --transparent");
  desk.write("large.toml", `${large}[speck]\nrect = [960, 540, 1, 1]\nfill = "red"`);
  desk.shell("acetate render large.toml -o large.png; acetate check large --report large.html");
  return desk;
}

// Starting a browser, and waiting for a report.

import { execFileSync } from "node:child_process";

import puppeteer from "puppeteer-core";

/** @param {string} program `chromium` or `firefox-esr` */
export function launch(program) {
  const executablePath = execFileSync("which", [program], { encoding: "utf8" }).trim();
  if (program.startsWith("firefox")) return puppeteer.launch({ browser: "firefox", executablePath });
  // Chromium refuses to start as root with its sandbox.
  return puppeteer.launch({ executablePath, args: process.getuid?.() === 0 ? ["--no-sandbox"] : [] });
}

/** Waits until the open entry is all on show. @param {import("puppeteer-core").Page} page */
export async function settled(page) {
  await page.waitForFunction(() => document.body.ariaBusy === "false", { polling: 10 });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

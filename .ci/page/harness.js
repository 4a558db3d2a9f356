// Starts the browser and the server, and reads the screen as a user sees it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";
import { townXml } from "./town.js";
/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Place } from "./town.js" */

export const ROUTE = process.env.ROUTE ?? "route";
export const BLUE = [26, 102, 210, 255];
export const WATER = [188, 217, 238, 255];
export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

export const folder = mkdtempSync(join(tmpdir(), "route-page-"));
export const townFile = join(folder, "town.osm");
writeFileSync(townFile, townXml());

const launch = { executablePath: process.env.BROWSER, downloadsPath: join(folder, "downloads") };
mkdirSync(launch.downloadsPath);
// Playwright drives Firefox over WebDriver BiDi, with no touch, emulated print or download event.
export const IS_FIREFOX = /firefox/i.test(launch.executablePath ?? "");
const browser = await (IS_FIREFOX
  ? firefox.launch({ ...launch, channel: "moz-firefox" })
  : chromium.launch(launch));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Starts a server for the rest of the tests, and gives its URL.
 * @param {...string} options
 */
export async function serve(...options) {
  const server = spawn(ROUTE, ["serve", "--listen", "127.0.0.1:0", ...options]);
  process.on("exit", () => server.kill());
  for await (const line of createInterface(server.stderr)) {
    const url = /http:\/\/127\S+/.exec(line);
    if (url) return { url: `${url[0]}/`, stop: () => server.kill(), process: server };
  }
  throw new Error("the server did not start");
}

/**
 * Opens a page. The test fails if a script does, or breaks the page's security policy.
 * @param {TestContext} test
 * @param {string} url
 * @param {BrowserContextOptions} [screen]
 */
export async function open(test, url, screen = { viewport: { width: 1200, height: 760 } }) {
  const page = await browser.newPage(screen);
  page.setDefaultTimeout(15_000);
  const [faults, requests] = /** @type {string[][]} */ ([[], []]);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (line) => /Security Policy|Trusted/.test(line.text()) && faults.push(line.text()),
  );
  // Firefox reports no request for a file itself.
  let mayBeOwn = true;
  page.on("request", (request) => {
    if (!(mayBeOwn && request.isNavigationRequest())) requests.push(request.url());
    mayBeOwn = false;
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await settled(page);
  return { page, requests };
}

/**
 * A test on a desktop and, at the same time, on a phone. Firefox is given no touch, so it has only
 * the desktop, and to save time only the tests of what browsers do differently.
 * @param {string} name
 * @param {(visit: (url: string) => Promise<Page>, isPhone: boolean) => Promise<void>} steps
 * @param {{inFirefox?: boolean}} options
 */
export function onEachScreen(name, steps, { inFirefox = false } = {}) {
  const screens = Object.entries({ desktop: undefined, ...(!IS_FIREFOX && { phone: PHONE }) });
  test(name, { skip: IS_FIREFOX && !inFirefox, concurrency: true }, async (outer) => {
    const runs = screens.map(([kind, screen]) => {
      // A test of text does not need nine times the pixels.
      const plain = screen && { ...screen, deviceScaleFactor: 1 };
      return outer.test(kind, (t) => steps(async (url) => (await open(t, url, plain)).page, !!screen));
    });
    await Promise.all(runs);
  });
}

/**
 * Fails on whatever axe finds: WCAG 2.2 to level AA, and its best practices.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  // Text that is fading in has less contrast.
  await page.evaluate(() => document.getAnimations().forEach((it) => it.finish()));
  /** @type {import("axe-core").AxeResults} */
  const { violations, passes } = await page.evaluate(`${axe.source}; axe.run({ preload: false })`);
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map((it) => it.target)}`), []);
  assert.ok(passes.length > 10);
}

/**
 * Prints a page, and gives its text and a way to count a colour's pixels on its first sheet.
 * @param {Page} page
 */
export async function printed(page) {
  // Playwright gives Firefox inches, which that takes for centimetres.
  const input = await page.pdf(IS_FIREFOX ? { width: "21in", height: "29.7in" } : { format: "A4" });
  const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" });
  const image = execFileSync("pdftoppm", ["-l", "1", "-scale-to", "560"], { input }).toString("latin1");
  /** @param {number[]} colour */
  const count = (colour) => image.split(String.fromCharCode(...colour.slice(0, 3))).length - 1;
  return { text, count };
}

/**
 * @param {Page} page
 * @param {Record<string, string>} files Names, and bytes as Latin-1.
 */
export async function drop(page, files) {
  await page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(all)) {
      dataTransfer.items.add(new File([Uint8Array.from(text, (c) => c.charCodeAt(0))], name));
    }
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, files);
  await settled(page);
}

/**
 * Waits until the answer and the roads are drawn.
 * @param {Page} page
 */
export async function settled(page) {
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  await page.locator(".shapes:not([aria-busy=true])").waitFor({ state: "attached" });
  await page.locator("#report[aria-busy=false], #title:not(:empty)").waitFor({ state: "attached" });
  await frame();
  await page.locator(".roads[aria-busy=false]").waitFor({ state: "attached" });
  await frame();
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export async function boxOf(page, selector) {
  const box = await page.locator(selector).boundingBox();
  assert.ok(box, `${selector} is not shown`);
  const middle = /** @type {const} */ ([box.x + box.width / 2, box.y + box.height / 2]);
  return { ...box, middle };
}

/**
 * Where a place is on the screen, by the view in the page's URL.
 * @param {Page} page
 * @param {Place} place
 * @returns {Promise<[number, number]>}
 */
export async function pixelOf(page, [lon, lat]) {
  const view = await hashOf(page);
  const [midLat, midLon] = String(view.get("at")).split(",").map(Number);
  const perDegree = (512 * 2 ** Number(view.get("zoom"))) / 360;
  const [x, y] = (await boxOf(page, "#map")).middle;
  const north = (lat - midLat) / Math.cos((lat * Math.PI) / 180);
  return [x + (((lon - midLon + 540) % 360) - 180) * perDegree, y - north * perDegree];
}

/** @param {Page} page */
export async function hashOf(page) {
  return new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
}

/**
 * The red, green, blue and alpha of a canvas at a pixel of the screen.
 * @param {Page} page
 * @param {".roads" | ".shapes" | ".names"} layer
 * @param {readonly number[]} pixel
 */
export function colourAt(page, layer, pixel) {
  return page.locator(layer).evaluate((/** @type {HTMLCanvasElement} */ canvas, [x, y]) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const [column, row] = [x - left, y - top].map((px) => Math.floor((px * canvas.width) / width));
    return [...(canvas.getContext("2d")?.getImageData(column, row, 1, 1).data ?? [])];
  }, pixel);
}

/** @type {(page: Page, place: Place) => Promise<void>} */
export const clickMap = async (page, place) => {
  await page.mouse.click(...(await pixelOf(page, place)));
  await settled(page);
};

/** @type {(page: Page, text: string) => Promise<void>} */
export const press = async (page, text) => {
  await page.getByText(text, { exact: true }).or(page.getByTitle(text, { exact: true })).click();
  await settled(page);
};

/** @type {(page: Page, pixel: readonly [number, number]) => Promise<void>} */
export const tap = (page, pixel) =>
  IS_FIREFOX ? page.mouse.click(...pixel) : page.touchscreen.tap(...pixel);

/** @type {(page: Page, label: string, text: string) => Promise<void>} */
export const enter = async (page, label, text) => {
  await page.getByLabel(label, { exact: true }).selectText();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
};

/**
 * Presses a button, and gives the name and the text of the file that it saves.
 * @param {Page} page
 * @param {string} button
 */
export async function download(page, button) {
  if (!IS_FIREFOX) {
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
  await press(page, button);
  for (let tries = 0; tries < 300; tries++) {
    // Until it is whole, a file is empty and has a second one beside it.
    const [name, part] = readdirSync(launch.downloadsPath);
    const text = name && !part && !name.endsWith(".part") && readSaved(name);
    if (text) return { name, text };
    await setTimeout(50);
  }
  throw new Error("no file was saved");
}

/** @param {string} name */
function readSaved(name) {
  const path = join(launch.downloadsPath, name);
  const text = readFileSync(path, "utf8");
  if (text) rmSync(path);
  return text;
}

/** @type {(page: Page) => Promise<string>} */
export const summary = (page) => page.locator(".summary").innerText();

/** @type {(page: Page, place: Place) => Promise<number[]>} */
export const shapeAt = async (page, place) => colourAt(page, ".shapes", await pixelOf(page, place));

/**
 * @param {readonly number[]} found
 * @param {readonly number[]} wanted
 * @param {number} slack
 */
export function assertNear(found, wanted, slack) {
  const isNear = wanted.every((part, index) => Math.abs(part - found[index]) <= slack);
  assert.ok(isNear, `${found} is not within ${slack} of ${wanted}`);
}

/**
 * Follows a link within the page. Firefox's driver may wait for ever for that to load.
 * @param {Page} page
 * @param {string} url
 */
export async function follow(page, url) {
  await page.evaluate((href) => location.assign(href), url);
}

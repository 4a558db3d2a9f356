// Moving the map, on a desktop and on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, assertNear, boxOf, colourAt, hashOf, open, pixelOf } from "./harness.js";
import { IS_FIREFOX, serve, settled, tap, townFile } from "./harness.js";
import { at, latLon } from "./town.js";
/** @import { Page } from "playwright-core" */

const { url, stop } = await serve("--map", townFile);
after(stop);
const PINNED = `${url}#from=${latLon(at(1, 1))}&at=${latLon(at(2, 2))}&zoom=14`;

/** @type {(page: Page, zoom: string) => Promise<void>} */
const reachZoom = async (page, zoom) => {
  await page.waitForURL((now) => now.hash.endsWith(`zoom=${zoom}`));
  await settled(page);
};

test("the whole map shows at first, with its roads in place, a scale and the credit", async (t) => {
  const { page } = await open(t, url);
  await page.waitForURL(/zoom=/);
  const [west, east] = [await pixelOf(page, at(0, 0)), await pixelOf(page, at(4, 0))];
  const map = await boxOf(page, "#map");
  assert.ok(west[0] > map.x && east[0] < map.x + map.width && east[0] - west[0] > map.width / 2);
  for (const column of [0.3, 1.5, 3.7]) {
    const opacity = async (/** @type {number} */ row) =>
      (await colourAt(page, ".roads", await pixelOf(page, at(column, row))))[3];
    assert.deepEqual([await opacity(1), await opacity(1.5)], [255, 0]);
  }
  const metres = parseFloat(await page.locator(".scale").innerText());
  // The town is 1,703 m wide.
  assertNear([(await boxOf(page, ".scale")).width], [((east[0] - west[0]) * metres) / 1703], 1);
  assert.match(await page.locator(".credit").innerText(), /© OpenStreetMap contributors/);
});

test("the buttons, the wheel, the keys and a drag move the map", async (t) => {
  const { page } = await open(t, PINNED);
  const pin = async () => (await boxOf(page, "#map .start")).middle;
  await page.getByTitle("Zoom in").click();
  await reachZoom(page, "15.00");
  const [x, y] = await pin();
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 100);
  await reachZoom(page, "14.50");
  assertNear(await pin(), [x, y], 1);
  await page.mouse.move(x + 100, y - 100);
  await page.mouse.down();
  await page.mouse.move(x + 160, y - 130, { steps: 4 });
  await page.mouse.up();
  await page.keyboard.press("ArrowLeft");
  await settled(page);
  assertNear(await pin(), [x + 60 + 80, y - 30], 1);
  assert.equal((await hashOf(page)).get("to"), null, "a drag is no click");
});

test("a phone gets a sharp map that it can tap, and no sideways scroll", async (t) => {
  const { page } = await open(t, PINNED, PHONE);
  await tap(page, await pixelOf(page, at(3, 3)));
  await page.locator(".summary").waitFor();
  const widths = await page.locator("aside").evaluate((/** @type {HTMLElement} */ aside) => [
    document.documentElement.scrollWidth,
    // Firefox gives the panel a scroll bar that takes room.
    aside.scrollWidth + aside.offsetWidth - aside.clientWidth,
    document.querySelector(".shapes")?.getAttribute("width"),
  ]);
  assert.deepEqual(widths, [360, 360, "1080"]);
});

test("two fingers zoom the map", { skip: IS_FIREFOX }, async (t) => {
  const { page } = await open(t, PINNED, PHONE);
  const touch = await page.context().newCDPSession(page);
  for (const [type, gap] of /** @type {const} */ ([
    ["touchStart", 40],
    ["touchMove", 80],
  ])) {
    const touchPoints = [-gap, gap].map((offset, id) => ({ id, x: 180 + offset, y: 200 }));
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForURL(/zoom=(14\.99|15\.00)/);
});

test("the built-in sample has a route between two clicks", async (t) => {
  const sample = await serve();
  t.after(sample.stop);
  const { page } = await open(t, sample.url);
  const [x, y] = (await boxOf(page, "#map")).middle;
  for (const offset of [-120, 120]) await page.mouse.click(x + offset / 2, y + offset);
  await page
    .locator(".steps")
    .getByText(/arrive/i)
    .waitFor();
});

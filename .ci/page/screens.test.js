// Loops, traces, fleets and live closures; the map's names; and every screen for every hand.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { BLUE, assertAccessible, assertNear, boxOf, clickMap, hashOf } from "./harness.js";
import { colourAt, download, drop, enter, folder, onEachScreen, open, pixelOf } from "./harness.js";
import { follow, press, printed, serve, settled, shapeAt, summary, townFile } from "./harness.js";
import { at, latLon, wayEast } from "./town.js";
/** @import { Page } from "playwright-core" */

const { url, stop } = await serve("--map", townFile);
after(stop);
const EMPTY = `${url}#at=${latLon(at(2, 2))}&zoom=13.5`;
const ROUTED = `${EMPTY}&from=${latLon(at(0.5, 2))}&to=${latLon(at(3.5, 2))}`;

/**
 * The result and its downloads are in view, a finger can hit each control, and axe finds nothing.
 * @param {Page} page
 * @param {boolean} isPhone
 */
async function assertUsable(page, isPhone) {
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  for (const part of [".summary", "#save-html"]) {
    const box = await boxOf(page, part);
    assert.ok(box.y >= 0 && box.y + box.height <= height && box.x + box.width <= width, part);
  }
  const small = await page.locator("button, select, summary, label").evaluateAll((all) => {
    const isSmall = (/** @type {Element} */ it) =>
      Math.min(it.getBoundingClientRect().width, it.getBoundingClientRect().height) < 43.9;
    return all.filter((it) => it.checkVisibility() && isSmall(it)).map((it) => it.textContent);
  });
  if (isPhone) assert.deepEqual(small, []);
  await assertAccessible(page);
}

onEachScreen("a route and an area are usable", async (visit, isPhone) => {
  const page = await visit(`${ROUTED}&close=${wayEast(1, 2)}`);
  await assertUsable(page, isPhone);
  await page.locator("#leaving").click();
  await press(page, "Reach");
  await assertUsable(page, isPhone);
});

onEachScreen("a loop has its length, its surfaces and a course", async (visit, isPhone) => {
  const page = await visit(`${EMPTY}&km=3`);
  await press(page, "Loop");
  await clickMap(page, at(0.5, 2));
  const km = Number(/([\d.]+) km by bike/.exec(await summary(page))?.[1]);
  assertNear([km], [3], 0.6);
  assert.match(await page.locator(".makeup").first().innerText(), /Surfaces\s+.*asphalt/s);
  const course = await download(page, "Download FIT");
  assert.deepEqual([course.name, course.text.includes(".FIT")], ["loop.fit", true]);
  assert.ok(course.text.includes(`${km.toFixed(1)} km`));
  await assertUsable(page, isPhone);
});

onEachScreen("a ride is matched by bike, a photo is refused, and Clear clears", async (visit, isPhone) => {
  const page = await visit(ROUTED);
  // 170 m in 35 s is 17 km/h.
  const rows = [0.4, 0.8, 1.2, 1.6, 2, 2.4].map((x, fix) => `${latLon(at(x, 3.02))},${1.8e9 + 35 * fix}`);
  await drop(page, { "ride.csv": ["lat,lon,time", ...rows].join("\n") });
  assert.match(await summary(page), /85\d m by bike, from 6 of 6 fixes/);
  assert.deepEqual(await shapeAt(page, at(1.8, 3)), BLUE);
  await assertUsable(page, isPhone);
  await press(page, "Clear");
  assert.equal((await shapeAt(page, at(1.8, 3)))[3], 0);
  await drop(page, { "cat.jpg": "\xff\xd8\xff\xe0\0\x10JFIF" });
  assert.match(await page.getByRole("alert").innerText(), /cat\.jpg: this is a JPEG picture/i);
  const view = (await hashOf(page)).get("at");
  await drop(page, { "abroad.csv": "lat,lon\n10,10\n10.001,10" });
  assert.match(await summary(page), /None of the 2 fixes fits a road/);
  assert.equal((await hashOf(page)).get("at"), view);
  await press(page, "Directions");
  assert.match(await summary(page), /1\.3 km by car/);
});

const ORDERS = `id,customer,address,load
A1,Ada,Chip Central,4
A2,Bo,17 Street 1,4
A3,Cy,Twin Bridge,1
A4,Di,Nowhere Quay,1`;

onEachScreen("a dropped sheet of orders is planned, printed and saved", async (visit, isPhone) => {
  const page = await visit(`${EMPTY}&date=2026-07-01`);
  await drop(page, { "orders.csv": ORDERS });
  assert.match(await page.locator("#hint").innerText(), /set the depot/);
  await clickMap(page, at(2.5, 2));
  assert.match(await summary(page), /served: 3\. Left out: 1\. Vehicles: 1/);
  await enter(page, "Each holds", "5");
  await page.getByText(/Vehicles: 2/).waitFor();
  assert.match(await page.locator(".left-out").innerText(), /A4 · Di\s+Nowhere Quay/);
  await assertUsable(page, isPhone);
  const rows = (await download(page, "Download CSV")).text.split("\n").map((row) => row.split(","));
  for (const [vehicle, , id, , , arrive] of rows.filter((row) => /^A[123]$/.test(row[2]))) {
    const row = page.locator(".sheet", { hasText: vehicle }).locator("tr", { hasText: id });
    assert.equal(await row.locator(".time b").innerText(), arrive.slice(11, 16));
  }
  const sheets = (await printed(page)).text.split("\f").filter((it) => / · 2026-07-01/.test(it));
  assert.deepEqual(sheets.map((sheet) => sheet.match(/Ada|Bo/g)?.length), [1, 1]);
  await drop(page, { "vans.csv": `id,lat,lon,capacity\nBig,${latLon(at(1, 1))},20` });
  assert.deepEqual(await page.locator(".sheet h2").allInnerTexts(), ["Big · 2026-07-01"]);
});

test("a dropped file is told by its columns", async () => {
  const [a, b] = [at(1, 1), at(2, 1)].map(latLon);
  const kinds = {
    [`lat,lon,time\n${a},1800000000\n${b},1800000060`]: "trace",
    [`id,lat,lon\n1,${a}\n2,${b}`]: "orders",
    [`lat,lon,parcels\n${a},1\n${b},2`]: "orders",
    "address\nTwin Bridge": "orders",
    "id,depot\nVan,Twin Bridge": "vehicles",
    [`lat,lon,max_kg\n${a},900`]: "vehicles",
    [`lat,lon\n${a}\n${b}`]: "unknown",
    "milk\neggs": "unknown",
  };
  for (const [body, kind] of Object.entries(kinds)) {
    const reply = await fetch(`${url}page/file`, { method: "POST", body });
    assert.equal((await reply.json()).kind, kind, body);
  }
});

onEachScreen("a live closure is drawn and heeded as soon as it comes", async (visit, isPhone) => {
  const file = join(folder, `live-${isPhone}.csv`);
  writeFileSync(file, "way_id,speed_kmh\n");
  const own = await serve("--map", townFile, "--live", file);
  try {
    const page = await visit(ROUTED.replace(url, own.url));
    assert.match(await summary(page), /1\.3 km/);
    writeFileSync(file, `way_id,speed_kmh\n${wayEast(2, 2)},0\n`);
    // As when the user comes back to the tab, which saves waiting for its next look.
    await page.evaluate(() => setInterval(() => document.dispatchEvent(new Event("visibilitychange")), 200));
    await page.getByText("1.9 km by car").waitFor();
    await settled(page);
    assert.equal(await page.locator(".legend").innerText(), "Closed now");
    const [x, y] = await pixelOf(page, at(2.5, 2));
    const along = await Promise.all([0, 2, 4, 6].map((by) => colourAt(page, ".shapes", [x + by, y])));
    assert.ok(along.some((colour) => `${colour}` === "138,43,184,255"), along.join(" "));
  } finally {
    own.stop();
  }
});

test("the map has its town, road numbers, parks, railways and house numbers", async (t) => {
  const { page } = await open(t, EMPTY);
  /** @type {(hash: string) => Promise<string[]>} */
  const writtenAt = async (hash) => {
    const texts = await page.evaluateHandle(() => {
      const [seen, pens] = [/** @type {string[]} */ ([]), CanvasRenderingContext2D.prototype];
      const { fillText } = pens;
      pens.fillText = function (...parts) {
        seen.push(parts[0]);
        fillText.apply(this, parts);
      };
      return seen;
    });
    await follow(page, `${url}#${hash}`);
    await settled(page);
    return texts.jsonValue();
  };
  assert.ok((await writtenAt(`at=${latLon(at(2, 2))}&zoom=10`)).includes("Gridley"));
  assert.ok((await writtenAt(`at=${latLon(at(0.5, 1))}&zoom=17`)).includes("17"));
  assert.ok((await writtenAt(`at=${latLon(at(2, 3))}&zoom=14.5`)).includes("A7"));
  const ground = async (/** @type {number} */ row) => colourAt(page, ".roads", await pixelOf(page, at(2.5, row)));
  assert.deepEqual(await ground(3.5), [214, 232, 203, 255]);
  assert.deepEqual([(await ground(4.3))[3], (await ground(4.2))[3]], [255, 0]);
});

onEachScreen("a street's name stands beside the route that runs along it", async (visit) => {
  const [from, to] = [at(0, 1), at(1, 1)].map(latLon);
  const page = await visit(`${url}#from=${from}&to=${to}&at=${latLon(at(0.5, 1))}&zoom=16`);
  const inked = await page.locator(".names").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const [x, y] = [canvas.width / 2 - 100, canvas.height / 2];
    const bands = [y - 14, y - 2].map((top) => canvas.getContext("2d")?.getImageData(x, top, 200, 4));
    return bands.map((band) => band?.data.some(Boolean));
  });
  assert.deepEqual(inked, [true, false]);
});

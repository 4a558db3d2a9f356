// What goes into the map page and what leaves it are what its screen shows.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BLUE, IS_FIREFOX, assertAccessible, assertNear, boxOf } from "./harness.js";
import { clickMap, colourAt, download, enter, folder, hashOf, onEachScreen } from "./harness.js";
import { follow, open, pixelOf, press, printed, serve, settled, summary, townFile } from "./harness.js";
import { at, latLon, wayEast } from "./town.js";
/** @import { Page } from "playwright-core" */

const { url, stop } = await serve("--map", townFile);
after(stop);
const EMPTY = `${url}#at=${latLon(at(2, 2))}&zoom=13.5`;
const ROUTED = `${EMPTY}&from=${latLon(at(0.5, 2))}&to=${latLon(at(3.5, 2))}`;
const ACROSS = `${EMPTY}&profile=foot&from=${latLon(at(0, 1))}&to=${latLon(at(4, 4))}`;

/** @type {(page: Page) => Promise<string>} */
const steps = (page) => page.locator(".steps").innerText();
/** @type {(page: Page) => Promise<string | undefined>} */
const focused = (page) => page.evaluate(() => document.activeElement?.id);

onEachScreen("coordinates count in any spelling, and far ones are questioned", async (visit) => {
  const page = await visit(EMPTY);
  for (const [text, place] of [
    ["16.7970° S, 179.9960° E", "-16.797,179.996"],
    ["geo:-16.794,179.996", "-16.794,179.996"],
    ["16°48'S 179°59.7'E", "-16.8,179.995"],
  ]) {
    await enter(page, "Start", text);
    await settled(page);
    assert.equal((await hashOf(page)).get("from"), place);
  }
  const view = (await hashOf(page)).get("at");
  await enter(page, "Start", "10,10");
  await page.getByText("This map has no usable road near there").waitFor();
  assert.equal((await hashOf(page)).get("at"), view);
  await enter(page, "Start", "179.996,-16.797");
  await page.getByText(/look swapped: try -16.797,179.996/).waitFor();
});

test("swapped coordinates are offered the right way round", { skip: IS_FIREFOX }, async (t) => {
  const sample = await serve();
  t.after(sample.stop);
  const { page } = await open(t, `${sample.url}#from=24.944,60.17`);
  await page.getByRole("button", { name: "60.17,24.944" }).click();
  await settled(page);
  assertNear((await boxOf(page, "#map .start")).middle, await pixelOf(page, [24.944, 60.17]), 2);
});

onEachScreen("a box shows the place of the route, and a weak match is asked about", async (visit) => {
  const page = await visit(ROUTED);
  await page.getByLabel("Goal", { exact: true }).fill("Twin Bridge");
  await page.keyboard.press("Tab");
  await page.getByText("Arrive on Twin Bridge").waitFor();
  await enter(page, "Goal", "Chip Centre");
  await page.getByText("Nothing fits “Chip Centre” exactly").waitFor();
  assert.equal(await page.locator(".summary, .steps, #map .goal").count(), 0);
  await assertAccessible(page);
  await page.getByRole("button", { name: /Chip Central/ }).click();
  await page.getByText("Arrive on Street 3").waitFor();
  // Nobody is asked about a link, so its guess comes with a warning, which its own link keeps.
  await follow(page, `${url}#from=Street+1&to=Chip+Centre`);
  await page.getByText("Arrive on Street 3").waitFor();
  await page.reload();
  await page.locator(".note").getByText("“Chip Centre” exactly, so this is a guess").waitFor();
});

onEachScreen("a click shows its address, and a run sheet and GPX have every stop", async (visit) => {
  const page = await visit(`${EMPTY}&mode=trip&from=Chip+Central&to=10,10`);
  await clickMap(page, at(0.5, 1.04));
  assert.match(await page.locator("#places").innerText(), /Street 1 17|17 Street 1/);
  const rows = await page.locator(".sheet .about").allInnerTexts();
  assert.deepEqual(rows.map((row) => /^(Chip Central|near .*17)/.test(row)), [true, true, true]);
  const { text } = await download(page, "Download GPX");
  assert.match(text, /<wpt lat="10.0+" lon="10.0+"><name>Left out/);
  assert.match(text, /<name>1: near .*17/);
});

onEachScreen("a typed year makes one step of history, and a route can arrive by it", async (visit) => {
  const page = await visit(`${ROUTED}&depart=2026-07-01T08:30`);
  await page.locator("#leaving").click();
  await page.getByLabel("When", { exact: true }).selectOption("arrive");
  await page.getByText(/1 Jul 2026, 08:2\d to 08:30/).waitFor();
  for (const year of ["0002", "0020", "0203", "2031"]) {
    await page.getByLabel("Local time").fill(`${year}-07-01T08:30`);
    if (year === "0203") await page.waitForTimeout(600);
  }
  await page.getByText(/1 Jul 2031, 08:2\d to 08:30/).waitFor();
  await page.goBack();
  await page.getByText(/1 Jul 2026, 08:2\d to 08:30/).waitFor();
});

onEachScreen("a link that was made for now keeps its time, and says so", async (visit) => {
  const page = await visit(ROUTED);
  assertNear([Date.parse(String((await hashOf(page)).get("made")))], [Date.now()], 60_000);
  await follow(page, `${ROUTED}&mode=reach&made=2020-03-02T03:00:00%2B12:00`);
  await page.getByText("This is for Mon 2 Mar 2020, 03:00").waitFor();
  assert.equal(await page.locator(".times").innerText(), "Leaving Mon 2 Mar 2020, 03:00");
  await press(page, "Leave now instead");
  assert.doesNotMatch(await page.locator("#report").innerText(), /Mar 2020/);
});

onEachScreen("a server that is down costs a link none of its names", async (visit) => {
  const page = await visit(EMPTY);
  await page.route(/page\/place/, (request) => request.abort());
  await follow(page, `${url}#from=Street+4&to=Twin+Bridge`);
  await page.getByText("The server does not answer").waitFor();
  assert.equal((await hashOf(page)).get("to"), "Twin Bridge");
  await page.unrouteAll();
  await press(page, "Try again");
  assert.match(await steps(page), /Arrive on Twin Bridge/);
});

onEachScreen("a server that hangs is reported", async (visit) => {
  const own = await serve("--map", townFile);
  try {
    const page = await visit(ROUTED.replace(url, own.url));
    own.process.kill("SIGSTOP");
    await page.getByText("Reverse").click();
    await page.getByText("The server does not answer").waitFor();
    assert.equal(await page.locator(".summary").count(), 0);
  } finally {
    own.process.kill("SIGKILL");
  }
});

onEachScreen("each download holds the alternative that is picked", async (visit, isPhone) => {
  const page = await visit(ACROSS);
  const best = await steps(page);
  await page.locator(".choices label").nth(1).click();
  const shown = await steps(page);
  assert.notEqual(shown, best);
  const [line, ...others] = JSON.parse((await download(page, "Download GeoJSON")).text).features;
  assert.ok(others.every((/** @type {typeof line} */ it) => it.geometry.type === "Point"));
  /** @type {import("./town.js").Place[]} */
  const points = line.geometry.coordinates;
  await settled(page);
  for (const point of points) {
    assert.deepEqual(await colourAt(page, ".shapes", await pixelOf(page, point)), BLUE);
  }
  const gpx = (await download(page, "Download GPX")).text.matchAll(/<trkpt lat="(.*?)" lon="(.*?)"/g);
  assert.deepEqual([...gpx].map(([, lat, lon]) => [Number(lon), Number(lat)]), points);
  const file = join(folder, `saved-${isPhone}.html`);
  writeFileSync(file, (await download(page, "Download HTML")).text);
  assert.equal(await steps(await visit(pathToFileURL(file).href)), shown);
}, { inFirefox: true });

onEachScreen("a closure is judged against the route that is picked", async (visit) => {
  const page = await visit(`${ACROSS}&pick=1`);
  const picked = await steps(page);
  const blocks = [1, 2, 3, 4].flatMap((row) => [0.5, 1.5, 2.5, 3.5].map((x) => at(x, row)));
  const colours = await Promise.all(
    blocks.map(async (place) => `${await colourAt(page, ".shapes", await pixelOf(page, place))}`),
  );
  /** @param {boolean} isOnRoute */
  const close = async (isOnRoute) => {
    await press(page, "Close a road");
    await clickMap(page, blocks[colours.findIndex((it) => (it === `${BLUE}`) === isOnRoute)]);
  };
  await close(false);
  await page.getByText("The closed roads do not change this route").waitFor();
  assert.equal(await steps(page), picked);
  await close(true);
  await page.getByText(/^Detour: /).waitFor();
  assert.notEqual(await steps(page), picked);
  await page.locator("#closed button").last().click();
  await page.getByText("The closed roads do not change this route").waitFor();
  assert.equal(await steps(page), picked);
  assert.equal(await focused(page), "close-road");
});

onEachScreen("a saved area names and marks what is closed, and no folder", async (visit, isPhone) => {
  const page = await visit(`${ROUTED}&mode=reach&minutes=1&close=601,602`);
  const [{ text }, file] = [await download(page, "Download HTML"), join(folder, `${isPhone}.html`)];
  assert.ok(!text.includes(folder));
  writeFileSync(file, text);
  const saved = await visit(pathToFileURL(file).href);
  assert.match(await saved.locator(".record").innerText(), /town\.osm[^]*Twin Bridge/);
  const hasMark = await saved.locator(".shapes").evaluate((/** @type {HTMLCanvasElement} */ it) => {
    return `${it.getContext("2d")?.getImageData(0, 0, it.width, it.height).data}`.includes("210,45,45,255");
  });
  assert.ok(hasMark);
});

onEachScreen("the printed page has the route on its roads, and the screen stays", async (visit) => {
  const ends = `from=${latLon(at(0.5, 4))}&to=${latLon(at(3.5, 4))}`;
  const page = await visit(`${EMPTY.replace("13.5", "14.5")}&${ends}&close=${wayEast(1, 4)}`);
  const [pin, paper] = [await boxOf(page, "#map .start"), await printed(page)];
  // The route, the main street and the park.
  for (const colour of [BLUE, [252, 233, 179], [214, 232, 203]]) {
    assert.ok(paper.count(colour) > 50, `${colour}`);
  }
  assert.match(paper.text, /Detour[^]*closed[^]*Arrive/);
  await settled(page);
  assertNear((await boxOf(page, "#map .start")).middle, pin.middle, 1);
}, { inFirefox: true });

onEachScreen("each mode keeps its own places, and the view stays", async (visit) => {
  const page = await visit(`${ROUTED}&via=${latLon(at(2, 3))}`);
  const [route, view] = [await summary(page), (await hashOf(page)).get("at")];
  await press(page, "Reach");
  assert.equal(await summary(page), "From A by car");
  await press(page, "Remove start");
  await clickMap(page, at(1, 1));
  await press(page, "Clear");
  await press(page, "Directions");
  assert.equal(await summary(page), route);
  assert.deepEqual([(await hashOf(page)).get("at"), (await hashOf(page)).get("zoom")], [view, "13.50"]);
});

test("the focus goes where the next key is wanted", async (t) => {
  const { page } = await open(t, ROUTED);
  await page.getByText("Add via").press("Enter");
  assert.equal(await focused(page), "place-2");
  await page.keyboard.type("Chip Central");
  await page.keyboard.press("Enter");
  await page.getByTitle("Remove via 1").press("Enter");
  assert.equal(await focused(page), "place-1");
  await settled(page);
  await page.getByText("Close a road").press("Enter");
  await page.keyboard.press("Enter");
  await page.locator("#closed li").waitFor();
  await page.getByText("Clear").press("Enter");
  assert.equal(await focused(page), "place-0");
});

onEachScreen("notices speak of roads by their names", async (visit) => {
  const page = await visit(`${EMPTY}&from=${latLon(at(0.5, 2))}&to=${latLon(at(2.5, 7))}`);
  const notice = await page.locator(".notice").innerText();
  assert.match(notice, /^The goal is 1\.0 km from .*Street 4/);
  assert.doesNotMatch(notice, /way \d/);
});

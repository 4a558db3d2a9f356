// Search, times, alternatives, stops and closures on the map page, and what may go wrong.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BLUE, PHONE, assertNear, boxOf, clickMap, colourAt, hashOf, open } from "./harness.js";
import { pixelOf, press, serve, settled, shapeAt, summary, townFile } from "./harness.js";
import { follow, download, enter, tap } from "./harness.js";
import { BRIDGE_WAYS, at, latLon, wayEast } from "./town.js";

const { url, stop } = await serve("--map", townFile);
after(stop);
const EMPTY = `${url}#at=${latLon(at(2, 2))}&zoom=14.5`;
const ROUTED = `${EMPTY}&from=${latLon(at(0.5, 2))}&to=${latLon(at(3.5, 2))}`;
const REACH = `${EMPTY}&from=${latLon(at(2, 2))}&mode=reach`;

test("a route is found by name with the keyboard alone, and a link keeps the names", async (t) => {
  const { page } = await open(t, EMPTY);
  await page.getByLabel("Start", { exact: true }).focus();
  await page.keyboard.type("aven");
  const second = page.getByRole("option").filter({ hasText: "Avenue" }).nth(1);
  const [name] = /Avenue \d/.exec(await second.innerText()) ?? [];
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.keyboard.type("twin bridge");
  await page.keyboard.press("Enter");
  await page.locator(".summary").waitFor();
  await page.reload();
  await settled(page);
  assert.ok((await page.locator("#place-0").inputValue()).startsWith(String(name)));
  assert.match(await page.locator(".steps li").last().innerText(), /Arrive on Twin Bridge/);
  await page.locator("#place-0").fill("qqqq");
  await page.getByText("Nothing here has that name").waitFor();
  await follow(page, `${url}#from=Street+4&to=Twin+Bridge`);
  await page.getByText("on Street 4").waitFor();
});

test("the time of leaving, the language and the units count", async (t) => {
  const { page } = await open(t, ROUTED);
  assert.match(await page.locator(".times").innerText(), /in typical traffic/);
  await press(page, "Leaving now");
  await page.getByLabel("When", { exact: true }).selectOption("depart");
  await page.getByLabel("Local time").fill("2026-07-01T08:30");
  await page.getByText(/Wed 1 Jul 2026, 08:30 to 08:3\d, in typical traffic/).waitFor();
  for (const [choice, depart] of [
    ["day", null],
    ["any", "any"],
  ]) {
    const asked = page.waitForRequest(/view\/v1/);
    await page.getByLabel("When", { exact: true }).selectOption(choice);
    assert.equal(new URL((await asked).url()).searchParams.get("depart"), depart);
    await page.locator(".times").waitFor({ state: "detached" });
  }
  await press(page, "Language");
  await page.getByLabel("Language of the directions").selectOption("de");
  await page.getByLabel("Units").selectOption("imperial");
  await page.getByText("0,8 mi mit dem Auto").waitFor();
  assert.match(await page.locator(".steps").innerText(), /Nach Osten starten/);
});

test("an alternative is chosen from the list or by its line", async (t) => {
  const { page } = await open(
    t,
    `${EMPTY}&profile=foot&from=${latLon(at(0, 1))}&to=${latLon(at(4, 4))}`,
  );
  const steps = () => page.locator(".steps").innerText();
  const best = await steps();
  await page.locator("#pick-0").focus();
  await page.keyboard.press("ArrowDown");
  assert.notEqual(await steps(), best);
  assert.equal((await hashOf(page)).get("pick"), "1");
  assert.equal(await page.evaluate(() => document.activeElement?.id), "pick-1");
  await settled(page);
  const blocks = [1, 2, 3, 4].flatMap((row) =>
    [0.5, 1.5, 2.5, 3.5].map((column) => at(column, row)),
  );
  const colours = await Promise.all(blocks.map((place) => shapeAt(page, place)));
  await clickMap(page, blocks[colours.findIndex(([red, , , alpha]) => alpha && red !== BLUE[0])]);
  const hash = await hashOf(page);
  assert.deepEqual([hash.get("pick") === "1", hash.get("to")], [false, latLon(at(4, 4))]);
});

test("stops are numbered in their best order", async (t) => {
  const { page } = await open(t, `${EMPTY}&mode=trip&end=any&from=${latLon(at(0.5, 3))}`);
  for (const column of [3.5, 1.7, 2.5]) await clickMap(page, at(column, 3));
  assert.deepEqual(await page.locator("#map .pin").allInnerTexts(), ["0", "3", "1", "2"]);
  assert.match(await summary(page), /1\.3 km/);
  assert.match(await page.locator(".steps").innerText(), /via point 2/);
});

test("a click closes both carriageways, and the area says what that changed", async (t) => {
  const { page } = await open(t, `${REACH}&depart=any&minutes=0.5`);
  await press(page, "Close a road");
  await clickMap(page, at(2.5, 0.52));
  await page.getByText("The closed roads do not change this area").waitFor();
  assert.equal((await hashOf(page)).get("close"), BRIDGE_WAYS.join(","));
  await press(page, "Close a road");
  await clickMap(page, at(2.5, 2));
  await page.getByText(/Within 0\.5 min: .* km², from .* km²/).waitFor();
  assert.deepEqual((await hashOf(page)).getAll("close"), [`${BRIDGE_WAYS}`, `${wayEast(2, 2)}`]);
});

test("an area takes minutes as people write them, and has no edge at longitude 180", async (t) => {
  const { page } = await open(t, `${REACH}&profile=walking&minutes=8+min`);
  assert.equal(await summary(page), "From A on foot");
  assert.ok(await page.getByLabel("Foot").isChecked());
  assert.deepEqual(await shapeAt(page, at(1.5, 2)), await shapeAt(page, at(1.7, 2)));
  await enter(page, "Minutes", "5 min and 1 h 30");
  await page.getByText("Within 90 min").waitFor();
});

test("on a phone the legend is in view, and the view follows the profile", async (t) => {
  const { page } = await open(t, `${url}#from=${latLon(at(2, 2))}&mode=reach&minutes=1,2`, PHONE);
  const [legend, map] = [await boxOf(page, ".legend"), await boxOf(page, "#map")];
  assert.ok(legend.y + legend.height < map.y + map.height);
  await page.waitForURL(/zoom=/);
  const zoom = Number((await hashOf(page)).get("zoom"));
  await tap(page, (await boxOf(page, "text='Foot'")).middle);
  await page.waitForURL((now) => Number(now.hash.split("zoom=")[1]) > zoom + 1);
});

test("a double click only zooms, and a pin let go on the panel goes back", async (t) => {
  const { page } = await open(t, REACH);
  await page.mouse.dblclick(...(await pixelOf(page, at(2.5, 2.5))));
  await page.waitForURL(/zoom=15\.50/);
  await settled(page);
  const { middle } = await boxOf(page, "#map .start");
  await page.mouse.move(...middle);
  await page.mouse.down();
  await page.mouse.move(100, 300, { steps: 3 });
  await page.mouse.up();
  await settled(page);
  assertNear((await boxOf(page, "#map .start")).middle, middle, 1);
  assert.equal((await hashOf(page)).get("from"), latLon(at(2, 2)));
});

test("a tile or a download that fails says so and is asked for again", async (t) => {
  const { page } = await open(t, ROUTED);
  await page.route(/roads\/|page\/saved/, (request) => request.abort());
  await page.reload();
  await page.getByText("Some of the map failed to load").waitFor();
  await press(page, "Download HTML");
  await page.getByText("The HTML file was not saved").waitFor();
  await page.unrouteAll();
  assert.equal((await download(page, "Try again")).name, "route.html");
  await page.locator(".warning").waitFor({ state: "hidden" });
  await settled(page);
  assert.deepEqual(
    await colourAt(page, ".roads", await pixelOf(page, at(3.5, 0.7))),
    [188, 217, 238, 255],
  );
});

test("a long straight street keeps its name close up", async (t) => {
  const { page } = await open(t, `${url}#at=${latLon(at(0.1, 3))}&zoom=19`);
  const inked = await page.locator(".names").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const band = canvas
      .getContext("2d")
      ?.getImageData(160, canvas.height / 2 - 4, canvas.width - 320, 8);
    return band?.data.some((red, index) => index % 4 === 0 && red > 0 && red < 150);
  });
  assert.ok(inked);
});

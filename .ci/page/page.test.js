// Planning routes on the map page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BLUE, assertNear, boxOf, download, enter, hashOf, open, pixelOf } from "./harness.js";
import { follow, clickMap, press, serve, settled, shapeAt, summary, townFile } from "./harness.js";
import { MARKUP, at, latLon, wayEast } from "./town.js";

const { url, stop } = await serve("--map", townFile);
after(stop);
const EMPTY = `${url}#at=${latLon(at(2, 2))}&zoom=14.5`;
/** Three blocks of the main street: 0.012 degrees of longitude at 16.8 south. */
const ROUTED = `${EMPTY}&from=${latLon(at(0.5, 2))}&to=${latLon(at(3.5, 2))}`;

test("two clicks give a route, drawn over the antimeridian", async (t) => {
  const { page, requests } = await open(t, EMPTY);
  assert.match(await page.locator("#hint").innerText(), /set the start/);
  await clickMap(page, at(0.5, 2));
  assert.match(await page.locator("#hint").innerText(), /set the goal/);
  await clickMap(page, at(3.5, 2));
  assert.match(await summary(page), /1\.3 km by car/);
  for (const column of [1, 1.5, 3]) assert.deepEqual(await shapeAt(page, at(column, 2)), BLUE);
  for (const column of [0, 4]) assert.equal((await shapeAt(page, at(column, 2)))[3], 0);
  assert.deepEqual(
    requests.filter((request) => !request.startsWith(url)),
    [],
  );
});

test("a name that is markup stays text, under a security policy", async (t) => {
  const { page } = await open(t, `${ROUTED}&close=${wayEast(1, 2)}`);
  for (const part of [".steps", "#places", "#closed"]) {
    assert.ok((await page.locator(part).textContent())?.includes(MARKUP), part);
  }
  assert.equal(await page.locator("body script, body img").count(), 0);
  const policy = (await fetch(url)).headers.get("content-security-policy");
  assert.match(String(policy), /default-src 'none'; script-src 'self';/);
});

test("dragging a pin moves the route, and back and reload restore it", async (t) => {
  const { page } = await open(t, ROUTED);
  await page.mouse.move(...(await boxOf(page, "#map .goal")).middle);
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, at(2.5, 2))), { steps: 3 });
  await page.mouse.up();
  await page.getByText(/85\d m by car/).waitFor();
  await page.reload();
  await page.getByText(/85\d m by car/).waitFor();
  await page.goBack();
  await page.getByText("1.3 km by car").waitFor();
});

test("vias go in the order of the route, and can be removed", async (t) => {
  const { page } = await open(t, ROUTED);
  for (const place of [at(3, 3), at(1, 3)]) {
    await press(page, "Add via");
    await clickMap(page, place);
  }
  assertNear((await boxOf(page, "#map [title='Via 1']")).middle, await pixelOf(page, at(1, 3)), 2);
  assert.deepEqual(await shapeAt(page, at(3, 2.5)), BLUE);
  await press(page, "Remove via 2");
  await press(page, "Remove via 1");
  assert.match(await summary(page), /1\.3 km/);
});

test("the profile, the roads to avoid, typed places and Reverse and Clear count", async (t) => {
  const { page } = await open(t, ROUTED);
  await press(page, "Foot");
  assert.match(await summary(page), /15 min\s+1\.3 km on foot/);
  await press(page, "Car");
  await page.getByLabel("Start", { exact: true }).fill(latLon(at(0, 2)).replace(",", ", "));
  await page.keyboard.press("Enter");
  await page.getByText("1.5 km by car").waitFor();
  await press(page, "Reverse");
  assert.equal((await hashOf(page)).get("to"), latLon(at(0, 2)));
  await press(page, "Avoid");
  await press(page, "Tolls");
  assert.equal((await shapeAt(page, at(1.5, 2)))[3], 0);
  await press(page, "Clear");
  assert.equal(await page.locator("#map .pin").count(), 0);
});

test("a step is shown when it is clicked", async (t) => {
  const { page } = await open(t, `${EMPTY}&from=${latLon(at(0.5, 2))}&to=${latLon(at(3, 3.5))}`);
  await page.getByText(/left onto Avenue 3/).click();
  await page.waitForURL((now) => now.hash.includes(`at=${latLon(at(3, 2))}&zoom=15.5`));
  assertNear((await boxOf(page, ".spot")).middle, (await boxOf(page, "#map")).middle, 1);
});

test("a closed road gives a detour beside the usual route", async (t) => {
  const { page } = await open(t, ROUTED);
  await press(page, "Close a road");
  await clickMap(page, at(1.5, 2.5));
  await page.getByText("No road here").waitFor();
  await clickMap(page, at(1.5, 2));
  // Two more blocks of 0.003 degrees of latitude.
  await page.getByText(/Detour: \+.* and \+667 m/).waitFor();
  await settled(page);
  assert.equal((await hashOf(page)).get("close"), String(wayEast(1, 2)));
  assert.notDeepEqual(await shapeAt(page, at(1.5, 2)), BLUE);
  await page.locator("#closed button").click();
  await settled(page);
  assert.deepEqual(await shapeAt(page, at(1.5, 2)), BLUE);
});

test("reachable areas have the colours of their legend", async (t) => {
  const { page } = await open(
    t,
    `${EMPTY}&from=${latLon(at(2, 2))}&profile=foot&mode=reach&minutes=3,8`,
  );
  const legend = await page.locator(".legend li").allInnerTexts();
  assert.deepEqual(legend, ["Within 3 min", "Within 8 min"]);
  const colours = await page
    .locator(".legend i")
    .evaluateAll((all) => all.map((i) => i.style.color));
  const [near, far] = colours.map((colour) => colour.match(/\d+/g)?.map(Number) ?? []);
  assertNear(await shapeAt(page, at(2.3, 2)), near, 4);
  assertNear(await shapeAt(page, at(1, 2)), far, 4);
  assert.equal((await shapeAt(page, at(4, 4)))[3], 0);
  await enter(page, "Minutes", "1 2 4");
  await page.getByText("Within 4 min").waitFor();
});

test("the downloads hold the route on the screen", async (t) => {
  const { page } = await open(t, `${ROUTED}&close=${wayEast(1, 2)}`);
  const geojson = await download(page, "Download GeoJSON");
  const gpx = await download(page, "Download GPX");
  assert.deepEqual([geojson.name, gpx.name], ["route.geojson", "route.gpx"]);
  const [line] = JSON.parse(geojson.text).features;
  assertNear([line.properties.distance_m], [1277 + 667], 2);
  assert.equal(gpx.text.match(/<trkpt/g)?.length, line.geometry.coordinates.length);
});

test("a late reply to an earlier question is ignored", async (t) => {
  const { page } = await open(t, ROUTED);
  const held = new Promise((hold) => page.route("**/v1/bike?*", hold));
  await page.getByText("Bike", { exact: true }).click();
  const request = /** @type {import("playwright-core").Route} */ (await held);
  await press(page, "Foot");
  // The page has given the request up, which a browser may hold against going on with it.
  await request.continue().catch(() => undefined);
  await page.waitForTimeout(300);
  assert.match(await summary(page), /on foot/);
});

test("a failure shows its reason", async (t) => {
  const { page } = await open(t, ROUTED);
  const reasons = {
    "from=10,10&to=10,11": /no usable road/,
    "from=qqq&to=10,11": /Nothing on this map is called “qqq”/,
    "from=10,10&to=10,11&profile=<b>": /profile/,
    [`from=${latLon(at(2, 2))}&mode=reach&minutes=soon`]: /soon/,
  };
  for (const [hash, reason] of Object.entries(reasons)) {
    await follow(page, `${url}#${hash}`);
    await page.locator(".error, .note").filter({ hasText: reason }).first().waitFor();
  }
  await page.route("**/v1/**", (request) => request.abort());
  await follow(page, ROUTED);
  await page.getByText("The server does not answer").waitFor();
});

test("what the page asks for is refused in JSON if it does not exist", async () => {
  const paths = [
    "roads/15/0/0",
    "roads/2/4/0",
    "roads/2/-1/x",
    "roads/99/0/0",
    "ways/1",
    "ways/%ff",
  ];
  for (const path of [...paths, "ways-near/boat/1/1", "ways-near/car/x/1"]) {
    const reply = await fetch(url + path);
    assert.deepEqual([reply.status, (await reply.json()).code], [404, "InvalidUrl"], path);
  }
  assert.equal((await fetch(`${url}ways-near/car/NaN/91`)).status, 400);
  for (const body of ["", "{}", "</script>", '{"layers":[],"pins":[],"choices":[]}</script>']) {
    assert.equal((await fetch(`${url}page/saved`, { method: "POST", body })).status, 400, body);
  }
});

// `--format html`, opened from a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BLUE, PHONE, ROUTE, boxOf, colourAt, folder, open, settled, townFile } from "./harness.js";
import { IS_FIREFOX, WATER, assertAccessible, printed, tap } from "./harness.js";
import { MARKUP, at, latLon } from "./town.js";
/** @import { TestContext } from "node:test" */

/** @param {...string} command */
function written(...command) {
  const file = join(folder, "result.html");
  execFileSync(ROUTE, [...command, "--map", townFile, "-o", file]);
  return pathToFileURL(file).href;
}

for (const [name, screen] of Object.entries({ desktop: undefined, phone: PHONE })) {
  test(`a route shows over the roads with no request, on a ${name}`, async (t) => {
    const url = written("--from", latLon(at(0.5, 2)), "--to", latLon(at(3.5, 2)));
    const { page, requests } = await open(t, url, screen);
    assert.match(await page.locator(".summary").innerText(), /1\.3 km by car/);
    assert.ok((await page.locator(".steps").textContent())?.includes(MARKUP));
    assert.equal(await page.title(), "Route");
    assert.match(await page.locator(".credit").innerText(), /OpenStreetMap/);
    const [start, goal] = [await boxOf(page, ".start"), await boxOf(page, ".goal")];
    const map = await boxOf(page, "#map");
    assert.ok(map.x < start.x && goal.x - start.x > map.width / 2 && goal.x < map.x + map.width);
    const between = [(start.middle[0] + goal.middle[0]) / 2, start.middle[1]];
    assert.deepEqual(await colourAt(page, ".shapes", between), BLUE);
    if (!IS_FIREFOX) await assertAccessible(page);
    for (const button of [".steps li:first-child button", "[title='Zoom out']"]) {
      await page.locator(button).click();
      await settled(page);
      assert.equal((await colourAt(page, ".roads", map.middle))[3], 255);
    }
    assert.deepEqual(requests, []);
  });
}

test("a route of no length shows", async (t) => {
  const { page } = await open(t, written("--from", latLon(at(1, 1)), "--to", latLon(at(1, 1))));
  assert.equal((await colourAt(page, ".roads", (await boxOf(page, ".start")).middle))[3], 255);
});

test("an isochrone shows its areas, its unit and its direction", async (t) => {
  const url = written("isochrone", "--from", latLon(at(2, 2)), "--km", "0.3,0.7", "--reverse");
  const { page, requests } = await open(t, url);
  assert.equal(await page.locator(".summary").innerText(), "To B by car");
  const legend = await page.locator(".legend li").allInnerTexts();
  assert.deepEqual(legend, ["Within 0.3 km", "Within 0.7 km"]);
  const { middle } = await boxOf(page, ".goal");
  assert.notEqual((await colourAt(page, ".shapes", middle))[3], 0);
  assert.equal((await colourAt(page, ".roads", middle))[3], 255);
  assert.deepEqual(requests, []);
});

const ZIGZAG = [at(0.5, 0), at(1.5, 4), at(2.5, 1), at(3.5, 4)].map(latLon);

/** @param {TestContext} test */
function openZigzag(test) {
  const vias = ZIGZAG.slice(1, -1).flatMap((place) => ["--via", place]);
  const url = written("--from", ZIGZAG[0], ...vias, "--to", ZIGZAG[3], "--avoid", "ferry");
  return open(test, url, { viewport: { width: 1200, height: 400 } });
}

test("a printed file has its route, the map under it and every turn", async (t) => {
  const { page } = await openZigzag(t);
  const steps = await page.locator(".steps li").allInnerTexts();
  const paper = await printed(page);
  const words = (/** @type {string} */ text) => text.split(/\s+/).filter(Boolean);
  const count = (/** @type {string[]} */ all) => all.filter((word) => /^Turn$/.test(word)).length;
  assert.ok(count(words(steps.join(" "))) > 3);
  assert.equal(count(words(paper.text)), count(words(steps.join(" "))));
  // The route, and under it the main street, the pond and the park.
  for (const colour of [BLUE, [252, 233, 179], WATER, [214, 232, 203]]) {
    assert.ok(paper.count(colour) > 100, `${paper.count(colour)} pixels of ${colour}`);
  }
});

test("in print a route stays on its streets, above its steps", { skip: IS_FIREFOX }, async (t) => {
  const { page } = await openZigzag(t);
  await page.emulateMedia({ media: "print" });
  await page.locator(".shapes[width='1360']").waitFor();
  const [map, shapes] = [await boxOf(page, "#map"), await boxOf(page, ".shapes")];
  assert.deepEqual(shapes, map);
  for (const pin of [".start", ".goal"]) {
    const { middle } = await boxOf(page, pin);
    assert.equal((await colourAt(page, ".shapes", middle))[3], 255);
    assert.equal((await colourAt(page, ".roads", middle))[3], 255);
  }
  const [panel, last] = [await boxOf(page, "aside"), await boxOf(page, ".steps li:last-child")];
  assert.ok(panel.y >= map.height && last.y + last.height <= panel.y + panel.height);
});

test("a file records what was asked, and keeps its roads from afar", async (t) => {
  const { page } = await openZigzag(t);
  const record = await page.locator(".record").innerText();
  for (const part of [ZIGZAG[0], "car", "ferry"]) assert.ok(record.includes(part), part);
  for (let click = 0; click < 10; click++) await page.getByTitle("Zoom out").click();
  await settled(page);
  const hasRoads = await page
    .locator(".roads")
    .evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
      return canvas
        .getContext("2d")
        ?.getImageData(0, 0, canvas.width, canvas.height)
        .data.some(Boolean);
    });
  assert.ok(hasRoads);
});

test("a route over a hill has a chart that answers the keyboard and a tap", async (t) => {
  // The ground rises to the north by a metre for each row, which is 92 m.
  const heights = Buffer.alloc(2 * 1201 * 1201);
  for (let cell = 0; cell < 1201 * 1201; cell++) {
    heights.writeInt16BE(1201 - Math.floor(cell / 1201), 2 * cell);
  }
  const tile = join(folder, "S17E179.hgt");
  writeFileSync(tile, heights);
  const url = written("--from", latLon(at(1, 0)), "--to", latLon(at(1, 4)), "--elevation", tile);
  const { page } = await open(t, url, PHONE);
  assert.match(await page.locator(".heights figcaption").innerText(), /^1[45] m up, 0 m down/);
  await page.locator(".heights").press("ArrowRight");
  assert.match(await page.locator(".heights figcaption").innerText(), /^24\d m high after \d\d m/);
  await tap(page, (await boxOf(page, ".heights svg")).middle);
  assert.match(await page.locator(".heights figcaption").innerText(), /^24\d m high after [67]\d\d m/);
  assert.ok(await page.locator(".spot").isVisible());
});

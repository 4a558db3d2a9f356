// `--format html`, opened from a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BLUE, PHONE, ROUTE, boxOf, colourAt, folder, open, settled, townFile } from "./harness.js";
import { MARKUP, at, latLon } from "./town.js";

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
    assert.deepEqual(await colourAt(page, ".shapes", map.middle), BLUE);
    for (const button of [".steps li:first-child button", "[title='Zoom out']"]) {
      await page.locator(button).click();
      await settled(page);
      assert.equal((await colourAt(page, ".roads", map.middle))[3], 255);
    }
    assert.deepEqual(requests, [url]);
  });
}

test("a route of no length shows", async (t) => {
  const { page } = await open(t, written("--from", latLon(at(1, 1)), "--to", latLon(at(1, 1))));
  assert.equal((await colourAt(page, ".roads", (await boxOf(page, ".goal")).middle))[3], 255);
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
  assert.deepEqual(requests, [url]);
});

// Leaflet Routing Machine and osrm-text-instructions, against the server that ROUTE_SERVER names.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";

/**
 * @typedef {[lat: number, lon: number]} Place
 * @typedef {{ distanceTo(place: Place): number }} LatLng
 * @typedef {{ type: string, text: string, distance: number }} Instruction
 * @typedef {{ coordinates: LatLng[], instructions: Instruction[], summary: { totalDistance: number } }} Route
 * @typedef {{ route(waypoints: unknown[], done: (error: unknown, routes: Route[]) => void): void }} Router
 */

// These libraries have no types, so they are loaded out of the type checker's sight.
const load = createRequire(import.meta.url);
const server = process.env.ROUTE_SERVER;
assert.ok(server, "ROUTE_SERVER is not set");

// A page of another origin, so that its requests are subject to CORS.
const { JSDOM } = load("jsdom");
const page = new JSDOM("", { url: "http://127.0.0.1", runScripts: "outside-only" }).window;
for (const library of ["leaflet", "leaflet-routing-machine"]) {
  page.eval(readFileSync(load.resolve(library), "utf8"));
}
const { L } = page;

/** @type {(router: Router, places: Place[]) => Promise<Route>} */
const findRoute = (router, places) =>
  new Promise((resolve, reject) => {
    const waypoints = places.map((place) => L.Routing.waypoint(L.latLng(place)));
    router.route(waypoints, (error, routes) => (error ? reject(error) : resolve(routes[0])));
  });

/** @type {(profile: string) => Router} */
const leafletRouter = (profile) => L.Routing.osrmv1({ serviceUrl: `${server}/route/v1`, profile });

for (const profile of ["driving", "cycling", "walking"]) {
  test(`Leaflet Routing Machine shows a route through a via: ${profile}`, async () => {
    /** @type {Place[]} */
    const places = [[60.1675, 24.938], [60.17, 24.944], [60.1755, 24.95]];
    const router = leafletRouter(profile);
    const { coordinates, instructions, summary } = await findRoute(router, places);
    assert.ok(coordinates[0].distanceTo(places[0]) < 100);
    assert.ok(coordinates[coordinates.length - 1].distanceTo(places[2]) < 100);
    const types = instructions.map(({ type }) => type);
    const ends = types.filter((type) => type === "Head" || type.endsWith("Reached"));
    assert.equal(ends.join(), "Head,WaypointReached,Head,DestinationReached");
    assert.ok(instructions.some(({ text }) => /^Turn (left|right) onto \S/.test(text)));
    const metres = instructions.reduce((sum, { distance }) => sum + distance, 0);
    assert.ok(Math.abs(metres - summary.totalDistance) < 2);
    // This time it sends the hints back.
    assert.equal((await findRoute(router, places)).summary.totalDistance, summary.totalDistance);
  });

  test(`osrm-text-instructions words every step: ${profile}`, async () => {
    const wording = load("osrm-text-instructions")("v5");
    const known = load("osrm-text-instructions/languages/translations/en.json").v5;
    const place = (/** @type {number} */ n) => [24.937 + ((n * 0.618) % 1) * 0.015, 60.165 + ((n * 0.414) % 1) * 0.013];
    const types = new Set();
    for (let trip = 0; trip < 60; trip++) {
      const reply = await fetch(`${server}/route/v1/${profile}/${place(trip)};${place(trip * 7 + 3)}?steps=true`);
      const { routes = [] } = /** @type {any} */ (await reply.json());
      for (const step of routes[0]?.legs[0].steps ?? []) {
        types.add(step.maneuver.type);
        assert.ok(step.maneuver.type in known, step.maneuver.type);
        for (const language of ["en", "de", "fi"]) {
          assert.doesNotMatch(wording.compile(language, step), /^$|undefined|[{}]| {2}| $/);
        }
      }
    }
    assert.ok(types.size >= 5, [...types].join());
  });
}

test("Leaflet Routing Machine is told of a place with no road", async () => {
  const far = findRoute(leafletRouter("driving"), [[0, 0], [60.17, 24.944]]);
  await assert.rejects(far, (/** @type {any} */ error) => error.target.responseText.includes("NoSegment"));
});

// osrm.js and MapLibre's directions plugin, against the server that ROUTE_SERVER names.
// osrm.js lists its build tools as dependencies, so package.json overrides them.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import test from "node:test";
import { promisify } from "node:util";

/** @typedef {[lon: number, lat: number]} Position */

const load = createRequire(import.meta.url);
const server = process.env.ROUTE_SERVER;
assert.ok(server, "ROUTE_SERVER is not set");

const client = new (load("osrm.js"))({ url: server, profile: "cycling" });
/** @type {(service: string, options: object) => Promise<any>} */
const ask = (service, options) => promisify(client[service]).call(client, options);
/** @type {(n: number) => Position} */
const place = (n) => [24.939 + ((n * 0.618) % 1) * 0.012, 60.166 + ((n * 0.414) % 1) * 0.01];
const line = { geometries: "geojson", overview: "full" };

test("osrm.js matches a route's own line back to it", async () => {
  const { routes } = await ask("route", { coordinates: [place(1), place(2)], ...line });
  /** @type {Position[]} */
  const coordinates = routes[0].geometry.coordinates;
  const { matchings, tracepoints } = await ask("match", { coordinates, steps: true, ...line });
  assert.equal(matchings.length, 1);
  assert.ok(Math.abs(matchings[0].distance / routes[0].distance - 1) < 0.03);
  assert.equal(tracepoints.length, coordinates.length);
  assert.equal(tracepoints.filter(Boolean).length, matchings[0].legs.length + 1);
});

test("osrm.js gets a trip that is quicker than the given order", async () => {
  const coordinates = [1, 2, 3, 4, 5, 6, 7].map(place);
  const { trips, waypoints } = await ask("trip", { coordinates });
  const order = waypoints.map((/** @type {any} */ waypoint) => waypoint.waypoint_index);
  assert.deepEqual(order.toSorted(), [0, 1, 2, 3, 4, 5, 6]);
  const { routes } = await ask("route", { coordinates: [...coordinates, coordinates[0]] });
  assert.equal(trips[0].legs.length, 7);
  assert.ok(trips[0].duration < routes[0].duration);
});

test("osrm.js gets alternatives that are little worse than the best", async () => {
  let others = 0;
  for (let n = 0; n < 20; n++) {
    const { routes = [] } = await ask("route", { coordinates: [place(n), place(n + 40)], alternatives: 2 });
    for (const other of routes.slice(1)) {
      assert.notEqual(other.geometry, routes[0].geometry);
      assert.ok(other.weight >= routes[0].weight && other.weight <= routes[0].weight * 1.25 + 0.1);
      others += 1;
    }
  }
  assert.ok(others >= 5, `${others}`);
});

for (const geometries of ["polyline", "polyline6", "geojson"]) {
  test(`MapLibre's directions plugin cuts a line at its via: ${geometries}`, async () => {
    const { utils } = await import(String("@maplibre/maplibre-gl-directions"));
    const configuration = utils.buildConfiguration({ api: `${server}/route/v1`, profile: "walking", requestOptions: { geometries } });
    for (let n = 0; n < 30; n++) {
      const { url, payload } = utils.buildRequest(configuration, [n, n + 31, n + 67].map(place));
      const { routes, waypoints } = /** @type {any} */ (await (await fetch(`${url}?${payload}`)).json());
      const snappoints = waypoints.map((/** @type {any} */ at) => utils.buildPoint(at.location, "SNAPPOINT"));
      const [legs] = utils.buildRoutelines(configuration.requestOptions, routes, 0, snappoints);
      const ends = legs.map((/** @type {any} */ leg) => leg.geometry.coordinates.at(-1));
      assert.deepEqual(ends, [waypoints[1].location, waypoints[2].location]);
    }
  });
}

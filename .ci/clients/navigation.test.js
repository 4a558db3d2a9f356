// Ferrostar's core and routingjs, through Valhalla's API on the server that ROUTE_SERVER names.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";

/** @import { Route, TripState, Waypoint } from "@stadiamaps/ferrostar" */

const load = createRequire(import.meta.url);
const server = process.env.ROUTE_SERVER;
assert.ok(server, "ROUTE_SERVER is not set");

/** @type {(n: number) => [lat: number, lon: number]} */
const place = (n) => [60.166 + ((n * 0.414) % 1) * 0.01, 24.939 + ((n * 0.618) % 1) * 0.012];

/**
 * The package is made for bundlers, which join its two halves.
 * @returns {Promise<typeof import("@stadiamaps/ferrostar")>}
 */
async function loadFerrostar() {
  const core = new URL("node_modules/@stadiamaps/ferrostar/ferrostar_bg", import.meta.url);
  const glue = await import(`${core}.js`);
  const { instance } = await WebAssembly.instantiate(readFileSync(new URL(`${core}.wasm`)), { "./ferrostar_bg.js": glue });
  glue.__wbg_set_wasm(instance.exports);
  /** @type {() => void} */ (instance.exports.__wbindgen_start)();
  return glue;
}
const ferrostar = await loadFerrostar();

/** @type {(costing: string, language: string, numbers: number[]) => Promise<Route>} */
async function plan(costing, language, numbers) {
  const adapter = new ferrostar.RouteAdapter(`${server}/route`, costing, JSON.stringify({ language }));
  const [start, ...rest] = numbers.map(place).map(([lat, lng]) => ({ lat, lng }));
  const user = {
    coordinates: start,
    horizontalAccuracy: 6,
    courseOverGround: { degrees: (numbers[0] * 97) % 360, accuracy: 10 },
    timestamp: 1782894600000,
  };
  /** @type {Waypoint[]} */
  const waypoints = rest.map((coordinate, index) => ({ coordinate, kind: index % 2 || index + 1 === rest.length ? "Break" : "Via" }));
  const request = adapter.generateRequest(user, waypoints);
  const headers = Object.fromEntries(request.get("headers"));
  const reply = await fetch(request.get("url"), { method: "POST", headers, body: new Uint8Array(request.get("body")) });
  assert.equal(reply.status, 200, await reply.clone().text());
  return adapter.parseResponse(new Uint8Array(await reply.arrayBuffer()))[0];
}

/**
 * The state at each two metres of a simulated journey, which must come to its end.
 * @param {Route} route
 */
function* travel(route) {
  const controller = new ferrostar.NavigationController(route, {
    stepAdvance: { DistanceToEndOfStep: { distance: 2, minimumHorizontalAccuracy: 25 } },
    routeDeviationTracking: { StaticThreshold: { minimumHorizontalAccuracy: 25, maxAcceptableDeviation: 10 } },
    snappedLocationCourseFiltering: "Raw",
  });
  let simulation = ferrostar.locationSimulationFromRoute(route, 2, "None");
  /** @type {TripState} */
  let state = controller.getInitialState(simulation.current_location);
  for (let left = simulation.remaining_locations.length + 3; typeof state === "object" && left > 0; left--) {
    yield state.Navigating;
    simulation = ferrostar.advanceLocationSimulation(simulation);
    state = controller.updateUserLocation(simulation.current_location, state);
  }
  assert.equal(state, "Complete");
}

for (const [costing, language, numbers, arrival] of /** @type {[string, string, number[], RegExp][]} */ ([
  ["auto", "en-US", [1, 2], /You have arrived at your destination/],
  ["auto", "de-DE", [3, 4, 5, 6], /Sie haben Ihr Ziel erreicht/],
  ["bicycle", "fr", [7, 9], /Vous êtes à destination/],
  ["pedestrian", "it", [10, 11], /Hai raggiunto la destinazione/],
])) {
  test(`Ferrostar navigates to the end with banners and voice: ${costing}, ${language}`, async () => {
    const route = await plan(costing, language, numbers);
    const [spoken, limits] = [new Map(), new Set()];
    for (const now of travel(route)) {
      assert.equal(now.deviation, "NoDeviation");
      // An arrival has no length, and nothing ahead.
      if (now.remainingSteps[0].distance === 0) continue;
      assert.ok(now.visualInstruction?.primaryContent.text, now.remainingSteps[0].instruction);
      if (now.spokenInstruction) spoken.set(now.spokenInstruction.utteranceId, now.spokenInstruction.text);
      limits.add(JSON.parse(now.annotationJson ?? "{}").maxspeed?.speed);
    }
    const prompts = route.steps.flatMap((step) => step.spokenInstructions.map((prompt) => prompt.text));
    assert.ok(prompts.length > 4);
    assert.deepEqual([...spoken.values()], prompts);
    assert.match(prompts.at(-1) ?? "", arrival);
    assert.ok(costing !== "auto" || limits.has(30));
  });
}

const client = new (load("@routingjs/valhalla").Valhalla)({ baseUrl: server });

test("routingjs gets routes, and a matrix that holds them", async () => {
  const places = [1, 2, 3].map(place);
  const matrix = await client.matrix(places, "bicycle");
  for (const column of [1, 2]) {
    const { directions } = await client.directions([places[0], places[column]], "bicycle", { instructions: true });
    const { distance, duration } = directions[0].feature.properties;
    assert.equal(matrix.distances[0][column], Math.round(distance * 1000));
    assert.equal(matrix.durations[0][column], Math.round(duration));
    assert.ok(directions[0].raw.trip.legs[0].maneuvers.length > 2);
  }
});

test("routingjs gets isochrones", async () => {
  const { isochrones } = await client.reachability(place(1), "pedestrian", [240, 120], { polygons: true });
  const found = isochrones.map((/** @type {any} */ { interval, feature }) => [interval, feature.properties.contour, feature.geometry.type]);
  assert.deepEqual(found, [[240, 4, "Polygon"], [120, 2, "Polygon"]]);
});

test("routingjs matches a route's own line back to it", async () => {
  const { feature } = (await client.directions([place(1), place(2)], "auto")).directions[0];
  const line = feature.geometry.coordinates.map((/** @type {number[]} */ [lon, lat]) => [lat, lon]);
  const [matched] = (await client.mapMatch(line, "auto")).directions;
  assert.ok(Math.abs(matched.feature.properties.distance - feature.properties.distance) < 0.01);
});

test("routingjs reads a refusal", async () => {
  await assert.rejects(client.directions([[0, 0], place(1)], "auto"), (/** @type {any} */ error) => error.properties.errorCode === 171);
});

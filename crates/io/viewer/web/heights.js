// The chart of a route's heights. Pointing at it, or the arrow keys, show the place on the map.

import { element } from "./dom.js";
import { distanceText, heightText } from "./figures.js";
import { apart, between, clamp, projectLine, unproject } from "./geometry.js";
/** @import { LonLat, Pair } from "./geometry.js" */
/** @import { Viewer } from "./viewer.js" */

const CHART = { width: 320, height: 80 };
/** So that a level route does not look like a mountain range. */
const LEAST_RANGE_M = 40;
const KEY_STEPS = 40;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function drawn(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * The place a share of the way along a line.
 * @param {LonLat[]} places
 * @param {number} share
 */
function placeAlong(places, share) {
  const line = projectLine(places);
  const lengths = line.slice(1).map((to, index) => {
    return apart(line[index], to) * Math.cos((places[index][1] * Math.PI) / 180);
  });
  let left = share * lengths.reduce((sum, length) => sum + length, 0);
  for (const [index, length] of lengths.entries()) {
    if (left <= length) return unproject(between(line[index], line[index + 1], left / length || 0));
    left -= length;
  }
  return places[places.length - 1];
}

/**
 * @param {Pair[][]} runs Metres from the start and above the sea. Between runs they are unknown.
 * @param {{line: LonLat[], distance_m: number, ascent_m?: number, descent_m?: number}} route
 * @param {string} units
 * @param {Viewer} viewer
 */
export function heightChart(
  runs,
  { line, distance_m, ascent_m = 0, descent_m = 0 },
  units,
  viewer,
) {
  const samples = runs.flat();
  const [low, high] = [Math.min, Math.max].map((pick) => {
    return samples.reduce((height, sample) => pick(height, sample[1]), samples[0][1]);
  });
  const range = Math.max(high - low, LEAST_RANGE_M);
  /** @type {(along: number) => number} */
  const across = (along) => (along / distance_m || 0) * CHART.width;
  /** @type {(sample: Pair) => string} */
  const pixel = ([along, height]) => {
    return `${across(along)},${CHART.height * (0.92 - (0.84 * (height - low)) / range)}`;
  };
  const chart = drawn("svg", {
    viewBox: `0 0 ${CHART.width} ${CHART.height}`,
    "aria-hidden": "true",
  });
  for (const run of runs) {
    const points = run.map(pixel).join(" ");
    const base = [run[run.length - 1], run[0]].map(([along]) => `${across(along)},${CHART.height}`);
    chart.append(
      drawn("polygon", { points: `${points} ${base.join(" ")}` }),
      drawn("polyline", { points }),
    );
  }
  const cursor = chart.appendChild(drawn("line", { x1: -9, x2: -9, y2: CHART.height }));
  const [up, down, lowest, highest] = [ascent_m, descent_m, low, high].map((m) =>
    heightText(m, units),
  );
  const whole = `${up} up, ${down} down, between ${lowest} and ${highest}`;
  const caption = element("figcaption", { ariaLive: "polite" }, whole);
  const figure = element("figure", { className: "heights", tabIndex: 0 }, chart, caption);

  let shown = 0;
  /** @param {number} [share] */
  const show = (share) => {
    shown = clamp(share ?? 0, 0, 1);
    const [along, height] =
      samples.find((s) => s[0] >= shown * distance_m) ?? samples[samples.length - 1];
    const here = `${heightText(height, units)} high after ${distanceText(along, units)}`;
    for (const end of ["x1", "x2"])
      cursor.setAttribute(end, `${share === undefined ? -9 : across(along)}`);
    caption.textContent = share === undefined ? whole : here;
    viewer.pins.ring(share === undefined ? undefined : placeAlong(line, along / distance_m || 0));
  };
  figure.onpointerdown = figure.onpointermove = ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    show((clientX - left) / width);
  };
  // A finger leaves as soon as it has tapped.
  figure.onpointerleave = ({ pointerType }) => pointerType === "mouse" && show();
  figure.onblur = () => show();
  figure.onkeydown = ({ key }) => {
    const steps = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    if (steps) show(shown + steps / KEY_STEPS);
  };
  return figure;
}

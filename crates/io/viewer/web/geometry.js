// The Web Mercator projection, on a world of width 1 that repeats sideways.

/** @typedef {[number, number]} Pair */
/** @typedef {Pair} LonLat */

/**
 * @param {LonLat} place
 * @returns {Pair}
 */
export function project([lon, lat]) {
  const y = 0.5 - Math.atanh(Math.sin((lat * Math.PI) / 180)) / (2 * Math.PI);
  return [lon / 360 + 0.5, clamp(y, 0, 1)];
}

/**
 * @param {Pair} point
 * @returns {LonLat}
 */
export function unproject([x, y]) {
  const lat = (Math.atan(Math.sinh((0.5 - y) * 2 * Math.PI)) * 180) / Math.PI;
  return [(x - Math.floor(x) - 0.5) * 360, lat];
}

/**
 * Of the copies of a point, the one nearest to another.
 * @param {Pair} point
 * @param {Pair} near
 * @returns {Pair}
 */
export function nearestCopy([x, y], near) {
  return [x + Math.round(near[0] - x), y];
}

/**
 * Projects a line so that it runs on over the antimeridian, not back round the world.
 * @param {LonLat[]} places
 */
export function projectLine(places) {
  /** @type {Pair[]} */
  const line = [];
  for (const point of places.map(project)) line.push(nearestCopy(point, line.at(-1) ?? point));
  return line;
}

/**
 * The top left and bottom right corners of one or more points.
 * @param {Pair[]} points
 */
export function boundsOf(points) {
  return [Math.min, Math.max].map((pick) =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]),
  );
}

/**
 * The point a share of the way from one to another.
 * @param {Pair} a
 * @param {Pair} b
 * @returns {Pair}
 */
export function between(a, b, share = 0.5) {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/**
 * @param {Pair} a
 * @param {Pair} b
 */
export function apart(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * How far a point is from the nearest point between two others.
 * @param {Pair} point
 * @param {Pair} a
 * @param {Pair} b
 */
export function offSegment(point, a, b) {
  const along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
  return apart(point, between(a, b, clamp(along / apart(a, b) ** 2 || 0, 0, 1)));
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}

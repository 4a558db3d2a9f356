// Writes names along the straight stretches of roads, where they fit and do not collide.

import { apart, between, clamp } from "./geometry.js";
/** @import { Pair } from "./geometry.js" */

/** @typedef {{name: string, line: Pair[]}} NamedLine In pixels. */

const LABEL_CELL = 12;
const REPEAT_AFTER = 320;
/** How many pixels longer than its chord a stretch may be and count as straight. */
const BEND_SLACK = 0.6;

/** @param {NamedLine} road */
function straightStretches({ name, line }) {
  const stretches = [];
  for (let start = 0, end = 1; end < line.length; start = end++) {
    let along = apart(line[start], line[end]);
    for (; end + 1 < line.length; end++) {
      along += apart(line[end], line[end + 1]);
      if (along > apart(line[start], line[end + 1]) + BEND_SLACK) break;
    }
    // From left to right, so that no name is upside down.
    const [from, to] = [line[start], line[end]].sort((a, b) => a[0] - b[0]);
    stretches.push({ name, from, to });
  }
  return stretches;
}

/**
 * What lies between two corners of a stretch, in pieces that are each to have the name once.
 * @param {{name: string, from: Pair, to: Pair}} stretch
 * @param {Pair} low
 * @param {Pair} high
 */
function piecesInView({ name, from, to }, low, high) {
  let [start, end] = [0, 1];
  for (const axis of [0, 1]) {
    const shares = [low, high].map((edge) => (edge[axis] - from[axis]) / (to[axis] - from[axis]));
    start = Math.max(start, Math.min(...shares));
    end = Math.min(end, Math.max(...shares));
  }
  const whole = apart(from, to) * clamp(end - start || 0, 0, 1);
  const count = whole > 0 ? Math.max(1, Math.floor(whole / (1.5 * REPEAT_AFTER))) : 0;
  return Array.from({ length: count }, (_, piece) => {
    const at = (/** @type {number} */ cut) =>
      between(from, to, start + ((end - start) * cut) / count);
    return { name, from: at(piece), to: at(piece + 1), length: whole / count };
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {NamedLine[]} roads
 * @param {Pair} low The top left corner of what is seen.
 * @param {Pair} high
 */
export function paintLabels(pen, roads, low, high) {
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 3 });
  Object.assign(pen, { fillStyle: "#55534d", strokeStyle: "#ffffffdd" });
  pen.font = "11px system-ui, sans-serif";
  /** @type {Set<string>} */
  const taken = new Set();
  /** @type {Map<string, Pair[]>} */
  const written = new Map();
  const stretches = roads
    .flatMap(straightStretches)
    .flatMap((stretch) => piecesInView(stretch, low, high))
    .filter(({ name, length }) => length > 4 * name.length);
  for (const { name, from, to, length } of stretches.sort((a, b) => b.length - a.length)) {
    const [middle, others] = [between(from, to), written.get(name) ?? []];
    if (others.some((other) => apart(other, middle) < REPEAT_AFTER)) continue;
    const { width } = pen.measureText(name);
    if (width > length) continue;
    const cells = [];
    for (let offset = -width / 2 - 8; offset < width / 2 + 8; offset += LABEL_CELL / 2) {
      cells.push(between(from, to, 0.5 + offset / length).map((px) => Math.floor(px / LABEL_CELL)));
    }
    if (cells.some((cell) => taken.has(`${cell}`))) continue;
    for (const [x, y] of cells) {
      for (const d of [-1, 0, 1]) taken.add(`${x + d},${y}`).add(`${x},${y + d}`);
    }
    written.set(name, [...others, middle]);
    pen.save();
    pen.translate(...middle);
    pen.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
    pen.strokeText(name, 0, 0);
    pen.fillText(name, 0, 0);
    pen.restore();
  }
}

// Writes names along the straight stretches of roads, where they fit and do not collide.

import { apart, between } from "./geometry.js";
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
    stretches.push({ name, from, to, length: apart(from, to) });
  }
  return stretches;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {NamedLine[]} roads
 */
export function paintLabels(pen, roads) {
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 3 });
  Object.assign(pen, { fillStyle: "#55534d", strokeStyle: "#ffffffdd" });
  pen.font = "11px system-ui, sans-serif";
  /** @type {Set<string>} */
  const taken = new Set();
  /** @type {Map<string, Pair[]>} */
  const written = new Map();
  const stretches = roads.flatMap(straightStretches).filter((s) => s.length > 4 * s.name.length);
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

// Writes the names of places and roads, and road numbers, where they fit and do not collide.

import { apart, between, clamp } from "./geometry.js";
/** @import { Pair } from "./geometry.js" */
/** @import { Spot } from "./tiles.js" */

/** @typedef {{name: string, line: Pair[]}} NamedLine In pixels. */
/** @typedef {{roads: NamedLine[], numbers: NamedLine[], spots: Spot[]}} Labels In pixels. */
/** @typedef {{pins: Pair[], isOnLine: (pixel: Pair) => boolean}} Foreground What they keep off. */
/** @typedef {{size: number, colour: string, face?: string, from?: number, mark?: string}} Lettering */

/** @type {Record<string, Lettering>} The first takes its room first. `from` is a zoom. */
const LETTERINGS = {
  city: { size: 17, colour: "#2b2b2b", face: "700" },
  town: { size: 14, colour: "#2b2b2b", face: "700" },
  village: { size: 12, colour: "#3d3d3d", face: "600" },
  district: { size: 12, colour: "#62617a", face: "600" },
  number: { size: 10, colour: "#5c4a1e", face: "700" },
  station: { size: 11, colour: "#47478f", mark: "■ " },
  road: { size: 11, colour: "#4a4842" },
  park: { size: 11, colour: "#3d6b33", face: "italic" },
  landmark: { size: 11, colour: "#7a5541", face: "italic", from: 14.5 },
  house: { size: 10, colour: "#76736b", from: 16.3 },
};
const LABEL_CELL = 6;
/** A road's name stands this far to the side of a route that runs along it. */
const ASIDE_PX = 12;
const LONGEST_NAME = 34;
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

/** Writes labels, each only where no earlier one is. */
class Signwriter {
  /** @type {Set<number>} */
  #taken = new Set();
  /** @type {Map<string, Pair[]>} */
  #written = new Map();
  #size = 0;
  #pen;

  /** @param {CanvasRenderingContext2D} pen */
  constructor(pen) {
    this.#pen = Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  }

  /** @param {Lettering} lettering */
  use({ size, colour, face = "" }) {
    this.#size = size;
    Object.assign(this.#pen, { fillStyle: colour, font: `${face} ${size}px system-ui, sans-serif` });
  }

  /**
   * @param {string} text
   * @param {Pair} at
   */
  isRepeat(text, at) {
    return this.#written.get(text)?.some((other) => apart(other, at) < REPEAT_AFTER) ?? false;
  }

  /**
   * Takes a rectangle, unless some of it is taken.
   * @param {Pair} middle
   * @param {Pair} size
   */
  claim([x, y], [width, height], angle = 0) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const cells = [];
    for (let along = -width / 2; along <= width / 2; along += LABEL_CELL / 2) {
      for (let up = -height / 2; up <= height / 2; up += LABEL_CELL / 2) {
        const pixel = [x + along * cos - up * sin, y + along * sin + up * cos];
        const [column, row] = pixel.map((px) => Math.floor(px / LABEL_CELL));
        if (this.#taken.has(column * 4096 + row)) return false;
        cells.push(column * 4096 + row);
      }
    }
    cells.forEach((cell) => this.#taken.add(cell));
    return true;
  }

  /**
   * @param {string} text
   * @param {Pair} at
   */
  write(text, at, { angle = 0, isBoxed = false, room = Infinity, margin = 10 } = {}) {
    const [pen, size] = [this.#pen, this.#size];
    const { width } = pen.measureText(text);
    if (width > room || !this.claim(at, [width + margin, size + margin / 3], angle)) return false;
    this.#written.set(text, [...(this.#written.get(text) ?? []), at]);
    pen.save();
    pen.translate(...at);
    pen.rotate(angle);
    if (isBoxed) {
      pen.save();
      pen.beginPath();
      pen.roundRect(-width / 2 - 3, -size / 2 - 3, width + 6, size + 5, 3);
      Object.assign(pen, { fillStyle: "#fffdf5", strokeStyle: "#b99a55", lineWidth: 1 }).fill();
      pen.stroke();
      pen.restore();
    } else Object.assign(pen, { strokeStyle: "#ffffffe0", lineWidth: 3 }).strokeText(text, 0, 0);
    pen.fillText(text, 0, 0);
    pen.restore();
    return true;
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Labels} labels
 * @param {Foreground} foreground
 * @param {{low: Pair, high: Pair, zoom: number}} view With the corners of what is seen.
 */
export function paintLabels(pen, { roads, numbers, spots }, { pins, isOnLine }, view) {
  const writer = new Signwriter(pen);
  for (const pin of pins) writer.claim(pin, [24, 24]);
  /** @type {(lines: NamedLine[], least: (name: string) => number) => ReturnType<typeof piecesInView>} */
  const pieces = (lines, least) =>
    lines
      .flatMap(straightStretches)
      .flatMap((stretch) => piecesInView(stretch, view.low, view.high))
      .filter(({ name, length }) => length > least(name))
      .sort((a, b) => b.length - a.length);
  const writeRoads = () => {
    for (const { name, from, to, length } of pieces(roads, (text) => 4 * text.length)) {
      const [[x, y], angle] = [between(from, to), Math.atan2(to[1] - from[1], to[0] - from[0])];
      if (writer.isRepeat(name, [x, y])) continue;
      const isUnder = [-15, 15].some((by) => isOnLine(between(from, to, 0.5 + by / length)));
      const aside = isUnder ? ASIDE_PX : 0;
      /** @type {Pair} */
      const at = [x + aside * Math.sin(angle), y - aside * Math.cos(angle)];
      writer.write(name, at, { angle, room: length });
    }
  };
  const writeNumbers = () => {
    for (const { name, from, to } of pieces(numbers, () => 20)) {
      const at = between(from, to);
      if (name.length < 9 && /\d/.test(name) && !writer.isRepeat(name, at)) {
        writer.write(name, at, { isBoxed: true, margin: 36 });
      }
    }
  };
  const byStyle = Map.groupBy(spots, (spot) => spot.style);
  for (const [style, lettering] of Object.entries(LETTERINGS)) {
    if (view.zoom < (lettering.from ?? 0)) continue;
    writer.use(lettering);
    if (style === "road") writeRoads();
    if (style === "number") writeNumbers();
    for (const { name, at } of byStyle.get(style) ?? []) {
      const text = `${lettering.mark ?? ""}${name}`;
      // The numbers of units and flats are long, and wait for a closer view.
      if (style === "house") writer.write(text, at, { margin: 4, room: 30 * 2 ** (view.zoom - 16.3) });
      else if (name.length <= LONGEST_NAME && !writer.isRepeat(text, at)) {
        // A mark has to stand on its place. A name alone may give way to a pin there.
        const x = at[0] + (lettering.mark ? pen.measureText(name).width / 2 : 0);
        const shifts = lettering.mark ? [0] : [0, 26, -26];
        shifts.some((down) => writer.write(text, [x, at[1] + down], { margin: 14 }));
      }
    }
  }
}

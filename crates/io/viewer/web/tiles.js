// Loads and keeps the tiles of roads that `src/backdrop` draws.

import { clamp } from "./geometry.js";
/** @import { Camera } from "./camera.js" */
/** @import { Pair } from "./geometry.js" */

/**
 * @template Line
 * @typedef {{kind: string, name?: string, number?: string, lines: Line[]}} Group
 */
/** @typedef {Partial<Record<(typeof GROUND)[number], number[][]>>} Ground */
/** @typedef {{places?: [string, string, Pair][], houses?: [string, Pair][]}} Names */
/** @typedef {Ground & Names & {extent: number, roads: Group<number[]>[]}} Drawing */
/** @typedef {{name: string, style: string, at: Pair}} Spot */
/** @typedef {{groups: Group<Pair[]>[], spots: Spot[]}} Roads With all else, on a tile of width 1. */
/** @typedef {{zoom: number, x: number, y: number}} Square `x` may lie on a copy of the world. */
/** @typedef {(key: string, signal: AbortSignal) => Promise<Drawing | undefined>} TileSource */

const GROUND = /** @type {const} */ (["unknown", "parks", "water", "rivers", "railways"]);
export const COARSEST_TILE = 2;
const FINEST_TILE = 14;
const MOST_TILES_KEPT = 200;
/** The wait before asking again for what failed doubles from the one to the other. */
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 16_000;

/** @param {Square} square */
function keyOf({ zoom, x, y }) {
  return `${zoom}/${x & (2 ** zoom - 1)}/${y}`;
}

/**
 * @param {Drawing} drawing
 * @returns {Roads}
 */
function decode(drawing) {
  const { extent, roads, places = [], houses = [] } = drawing;
  /** @param {number[]} steps */
  const follow = (steps) => {
    /** @type {Pair[]} */
    const line = [];
    for (let i = 0, x = 0, y = 0; i < steps.length; i += 2) {
      line.push([(x += steps[i]) / extent, (y += steps[i + 1]) / extent]);
    }
    return line;
  };
  const groups = [...GROUND.map((kind) => ({ kind, lines: drawing[kind] ?? [] })), ...roads];
  /** @type {(name: string, style: string, at: Pair) => Spot} */
  const spot = (name, style, [x, y]) => ({ name, style, at: [x / extent, y / extent] });
  return {
    groups: groups.map((group) => ({ ...group, lines: group.lines.map(follow) })),
    spots: [
      ...places.map((place) => spot(...place)),
      ...houses.map(([number, at]) => spot(number, "house", at)),
    ],
  };
}

/**
 * The squares that a camera sees, of the size that suits a zoom.
 * @param {Camera} camera
 * @param {number} suited
 * @returns {Square[]}
 */
export function squaresSeen(camera, suited) {
  const zoom = clamp(Math.round(suited), COARSEST_TILE, FINEST_TILE);
  const corners = [camera.toWorld([0, 0]), camera.toWorld([camera.width, camera.height])];
  const [low, high] = corners.map((corner) => corner.map((part) => Math.floor(part * 2 ** zoom)));
  const squares = [];
  for (let y = Math.max(low[1], 0); y <= Math.min(high[1], 2 ** zoom - 1); y++) {
    for (let x = low[0]; x <= high[0]; x++) squares.push({ zoom, x, y });
  }
  return squares;
}

export class Tiles {
  /** @type {Map<string, Roads | undefined>} The longest unused first. */
  #kept = new Map();
  /** @type {Map<string, AbortController>} */
  #loading = new Map();
  /** @type {Set<string>} */
  #failed = new Set();
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #source;
  #onLoad;

  /**
   * @param {TileSource} source Gives `undefined` for a tile that it will never have.
   * @param {() => void} onLoad Is also called on a failure, and when it is time to ask again.
   */
  constructor(source, onLoad) {
    this.#source = source;
    this.#onLoad = onLoad;
  }

  get isLoading() {
    return this.#loading.size > 0;
  }

  get hasFailed() {
    return this.#failed.size > 0;
  }

  /**
   * For each square its own tile, or else the finest at hand that holds it. Asks for those that
   * are missing, and gives up on any asked for earlier that are no longer wanted.
   * @param {Square[]} squares
   */
  cover(squares) {
    /** @type {Set<string>} */
    const wanted = new Set();
    const found = squares.flatMap((square) => {
      let isAwaited = false;
      for (let tile = square; tile.zoom >= COARSEST_TILE;) {
        const key = keyOf(tile);
        const roads = this.#kept.get(key);
        if (this.#kept.delete(key)) this.#kept.set(key, roads);
        else if (!isAwaited) isAwaited = Boolean(wanted.add(key));
        if (roads) return [{ square, tile, roads }];
        tile = { zoom: tile.zoom - 1, x: tile.x >> 1, y: tile.y >> 1 };
      }
      return [];
    });
    for (const [key, request] of this.#loading) if (!wanted.has(key)) request.abort();
    for (const key of this.#failed) if (!wanted.has(key)) this.#failed.delete(key);
    for (const key of wanted) {
      const mustWait = this.#retryTimer !== 0 && this.#failed.has(key);
      if (!mustWait && (this.#loading.get(key)?.signal.aborted ?? true)) this.#load(key);
    }
    const surplus = this.#kept.size - Math.max(MOST_TILES_KEPT, 4 * squares.length);
    [...this.#kept.keys()].slice(0, Math.max(surplus, 0)).forEach((key) => this.#kept.delete(key));
    return found;
  }

  /** @param {string} key */
  async #load(key) {
    const request = new AbortController();
    this.#loading.set(key, request);
    try {
      const drawing = await this.#source(key, request.signal);
      this.#kept.set(key, drawing && decode(drawing));
      this.#failed.delete(key);
      if (!this.hasFailed) this.#retryMs = FIRST_RETRY_MS;
    } catch {
      if (!request.signal.aborted) this.#retrySoon(key);
    }
    if (this.#loading.get(key) === request) this.#loading.delete(key);
    this.#onLoad();
  }

  /** @param {string} key */
  #retrySoon(key) {
    this.#failed.add(key);
    this.#retryTimer ||= setTimeout(() => {
      [this.#retryTimer, this.#retryMs] = [0, Math.min(2 * this.#retryMs, LAST_RETRY_MS)];
      this.#onLoad();
    }, this.#retryMs);
  }
}

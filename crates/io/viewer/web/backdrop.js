// The roads behind a result, and the names in front of it.
// Painting them is slow, so a moving map slides and scales the last painting, and a new one is
// made when the map rests or has moved too far for that.

import { Camera } from "./camera.js";
import { element, freshPen } from "./dom.js";
import { apart } from "./geometry.js";
import { paintLabels } from "./labels.js";
import { paintRoads } from "./roads.js";
import { Tiles, squaresSeen } from "./tiles.js";
/** @import { Pair } from "./geometry.js" */
/** @import { Foreground, Labels } from "./labels.js" */
/** @import { Square, TileSource } from "./tiles.js" */

/** The pixels painted beyond each edge of the screen. */
const OVERSCAN = 160;
const REST_MS = 100;
const LONGEST_STALE_MS = 200;

export class Backdrop {
  canvas = element("canvas", { className: "roads", ariaBusy: "true" });
  names = element("canvas", { className: "names" });
  warning = element(
    "p",
    { className: "warning", role: "status", hidden: true },
    "Some of the map failed to load. Trying again…",
  );
  #painted = new Camera();
  #timer = 0;
  /** @type {number | undefined} */
  #staleSince;
  #camera;
  #tiles;
  #foreground;

  /**
   * @param {Camera} camera
   * @param {TileSource} source
   * @param {(camera: Camera) => Foreground} foreground
   */
  constructor(camera, source, foreground) {
    this.#foreground = foreground;
    this.#camera = camera;
    this.#tiles = new Tiles(source, () => this.#paintSoon(true));
  }

  /** Keeps up with the camera. */
  follow() {
    this.#slide();
    const [camera, painted] = [this.#camera, this.#painted];
    const hasDrifted =
      apart(camera.toScreen(painted.centre), camera.toScreen(camera.centre)) > OVERSCAN ||
      Math.abs(camera.zoom - painted.zoom) > 0.5;
    this.#paintSoon(hasDrifted);
  }

  #slide() {
    const [x, y] = this.#camera.toScreen(this.#painted.toWorld([0, 0]));
    const scale = this.#camera.scale / this.#painted.scale / this.#painted.density;
    const transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.canvas.style.transform = this.names.style.transform = transform;
  }

  /** @param {boolean} isStale Whether it is worth a hitch in a map that keeps moving. */
  #paintSoon(isStale) {
    this.canvas.ariaBusy = "true";
    if (isStale) this.#staleSince ??= performance.now();
    if (performance.now() - (this.#staleSince ?? Infinity) > LONGEST_STALE_MS) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.paint(), REST_MS);
  }

  /** @param {number} zoom That of the tiles to use. On paper there is no time to load others. */
  paint(zoom = this.#camera.zoom) {
    clearTimeout(this.#timer);
    this.#staleSince = undefined;
    const camera = this.#camera.widened(OVERSCAN);
    const squares = squaresSeen(camera, Math.max(zoom, camera.widestZoom + 1));
    const found = this.#tiles.cover(squares);
    this.warning.hidden = !this.#tiles.hasFailed;
    this.canvas.ariaBusy = String(this.#tiles.isLoading);
    // The last painting is better than a blank one.
    if (found.length === 0 && (this.#tiles.isLoading || this.#tiles.hasFailed)) return;
    this.#painted = camera;
    const pen = freshPen(this.canvas, camera);
    /** @type {(square: Square) => (point: Pair) => Pair} */
    const pixelsOf = ({ zoom, x, y }) => {
      const [left, top] = camera.toScreen([x / 2 ** zoom, y / 2 ** zoom]);
      const size = camera.scale / 2 ** zoom;
      return (point) => [left + point[0] * size, top + point[1] * size];
    };
    /** @type {Labels} */
    const labels = { roads: [], numbers: [], spots: [] };
    // A coarse tile that stands in for many squares is painted once, within all of them.
    const byTile = Map.groupBy(found, ({ tile }) => `${tile.zoom}/${tile.x}/${tile.y}`);
    for (const uses of byTile.values()) {
      const [{ tile, roads }] = uses;
      const toPixel = pixelsOf(tile);
      pen.save();
      pen.beginPath();
      for (const { square } of uses) {
        // On whole pixels of the screen, or the seams would show.
        const corners = [...pixelsOf(square)([0, 0]), ...pixelsOf(square)([1, 1])];
        const [x, y, right, bottom] = corners.map(
          (px) => Math.round(px * camera.density) / camera.density,
        );
        pen.rect(x, y, right - x, bottom - y);
      }
      pen.clip();
      paintRoads(pen, roads, toPixel, camera.zoom);
      pen.restore();
      for (const { kind, name, number, lines } of roads.groups) {
        // A path with only a number is a platform.
        const isNamed = name && (kind !== "path" || /\p{L}/u.test(name));
        for (const points of isNamed || number ? lines : []) {
          const line = points.map(toPixel);
          if (isNamed) labels.roads.push({ name, line });
          if (number) labels.numbers.push({ name: number, line });
        }
      }
      for (const spot of roads.spots) {
        const [x, y] = toPixel(spot.at);
        const isSeen = x > 0 && y > 0 && x < camera.width && y < camera.height;
        if (isSeen) labels.spots.push({ ...spot, at: [x, y] });
      }
    }
    paintLabels(freshPen(this.names, camera), labels, this.#foreground(camera), {
      low: [OVERSCAN, OVERSCAN],
      high: [camera.width - OVERSCAN, camera.height - OVERSCAN],
      zoom: camera.zoom,
    });
    this.#slide();
  }
}

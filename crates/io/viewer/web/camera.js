// Which part of the world is on the screen.

import { between, boundsOf, clamp, nearestCopy, project, unproject } from "./geometry.js";
/** @import { LonLat, Pair } from "./geometry.js" */

const TILE_PX = 512;
const EQUATOR_M = 40_075_017;
const CLOSEST_ZOOM = 19;
const CLOSEST_FIT = 16;

export class Camera {
  /** @type {Pair} */
  centre = [0.5, 0.5];
  zoom = 0;
  width = 0;
  height = 0;
  /** The device's pixels in one of these. */
  density = 1;
  /** A saved page has no roads for a wider view. */
  widestZoom = 0;

  /** The world's width in pixels. */
  get scale() {
    return TILE_PX * 2 ** this.zoom;
  }

  get metresPerPixel() {
    return (EQUATOR_M * Math.cos((unproject(this.centre)[1] * Math.PI) / 180)) / this.scale;
  }

  /**
   * @param {Pair} point
   * @returns {Pair}
   */
  toScreen([x, y]) {
    const { centre, scale } = this;
    return [(x - centre[0]) * scale + this.width / 2, (y - centre[1]) * scale + this.height / 2];
  }

  /**
   * @param {Pair} pixel
   * @returns {Pair}
   */
  toWorld([x, y]) {
    const { centre, scale } = this;
    return [(x - this.width / 2) / scale + centre[0], (y - this.height / 2) / scale + centre[1]];
  }

  /** @param {LonLat} place */
  pixelOf(place) {
    return this.toScreen(nearestCopy(project(place), this.centre));
  }

  /**
   * @param {Pair} centre
   * @param {number} zoom
   */
  look([x, y], zoom) {
    this.centre = [x, clamp(y, 0, 1)];
    this.zoom = clamp(zoom, this.widestZoom, CLOSEST_ZOOM);
  }

  /**
   * Zooms, and carries what lies under one pixel to another.
   * @param {Pair} from
   * @param {Pair} to
   * @param {number} zoomBy
   */
  carry(from, to, zoomBy) {
    const held = this.toWorld(from);
    this.look(this.centre, this.zoom + zoomBy);
    const [x, y] = this.toWorld(to);
    this.look([this.centre[0] + held[0] - x, this.centre[1] + held[1] - y], this.zoom);
  }

  /**
   * @param {Pair[]} points
   * @param {Pair} covered How many pixels on the right and at the bottom to keep them out of.
   */
  fit(points, [right, bottom]) {
    const [[low, high], width, height] = [boundsOf(points), this.width - right, this.height - bottom];
    const share = Math.max((high[0] - low[0]) / width, (high[1] - low[1]) / height);
    const zoom = Math.log2(0.8 / (share * TILE_PX)) || 0;
    this.look(between(low, high), Math.min(zoom, CLOSEST_FIT));
    this.carry([right / 2, bottom / 2], [0, 0], 0);
  }

  /**
   * A copy that sees `margin` pixels more on every side.
   * @param {number} margin
   */
  widened(margin) {
    const size = { width: this.width + 2 * margin, height: this.height + 2 * margin };
    return Object.assign(new Camera(), this, size);
  }
}

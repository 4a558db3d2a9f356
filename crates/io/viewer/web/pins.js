// The pins on the map, and the ring that picks out one place.

import { element } from "./dom.js";
import { clamp, unproject } from "./geometry.js";
import { watchDrag } from "./gestures.js";
/** @import { Camera } from "./camera.js" */
/** @import { LonLat, Pair } from "./geometry.js" */

/**
 * @typedef {object} Pin
 * @property {LonLat} place
 * @property {string} role Its class in the style sheet.
 * @property {string} sign
 * @property {string} title
 * @property {string} [colour] In place of that of its role.
 * @property {(place: LonLat) => void} [onDrop] With this it can be dragged.
 */

export class Pins {
  layer = element("div", {});
  #ring = { place: /** @type {LonLat} */ ([0, 0]), node: element("div", { className: "spot" }) };
  /** @type {{place: LonLat, node: HTMLElement}[]} */
  #pins = [];
  #camera;
  #surface;

  /**
   * @param {Camera} camera
   * @param {HTMLElement} surface
   */
  constructor(camera, surface) {
    this.#camera = camera;
    this.#surface = surface;
    this.ring(undefined);
  }

  get places() {
    return this.#pins.map((pin) => pin.place);
  }

  /** @param {Pin[]} pins */
  set(pins) {
    this.#pins = pins.map(({ place, role, sign, title, colour, onDrop }) => {
      const pin = { place, node: element("div", { className: `pin ${role}`, title }, sign) };
      /** @param {Pair} pixel */
      const within = ([x, y]) => {
        const { width, height } = this.#camera;
        return /** @type {Pair} */ ([clamp(x, 0, width), clamp(y, 0, height)]);
      };
      /** @param {LonLat} to */
      const move = (to) => {
        pin.place = to;
        this.follow();
      };
      /** @type {(pixel: Pair) => void} */
      const drag = (pixel) => move(unproject(this.#camera.toWorld(within(pixel))));
      /** @type {(pixel: Pair) => void} A pin that is let go off the map goes back. */
      const drop = (pixel) =>
        `${within(pixel)}` === `${pixel}` ? onDrop?.(pin.place) : move(place);
      pin.node.style.background = colour ?? "";
      pin.node.classList.toggle("movable", Boolean(onDrop));
      if (onDrop) watchDrag(pin.node, this.#surface, drag, drop);
      return pin;
    });
    this.layer.replaceChildren(this.#ring.node, ...this.#pins.map((pin) => pin.node));
    this.follow();
  }

  /** @param {LonLat | undefined} place */
  ring(place) {
    this.#ring.place = place ?? this.#ring.place;
    this.#ring.node.hidden = !place;
    this.follow();
  }

  /** Keeps up with the camera. */
  follow() {
    for (const { place, node } of [this.#ring, ...this.#pins]) {
      const [x, y] = this.#camera.pixelOf(place);
      node.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
    }
  }
}

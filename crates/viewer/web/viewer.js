// A map to pan and zoom, with shapes and pins on it.

import { Backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { element, freshPen, signButton } from "./dom.js";
import { nearestCopy, project, unproject } from "./geometry.js";
import { watchDrag, watchGestures } from "./gestures.js";
import { paintShape, pointsOf } from "./shapes.js";
/** @import { LonLat, Pair } from "./geometry.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { TileSource } from "./tiles.js" */

/**
 * @typedef {object} Pin
 * @property {LonLat} place
 * @property {string} role Its class in the style sheet.
 * @property {string} sign
 * @property {string} title
 * @property {(place: LonLat) => void} [onDrop] With this it can be dragged.
 */

const LONGEST_SCALE_BAR = 110;

export class Viewer {
  camera = new Camera();
  /** @type {((place: LonLat) => void) | undefined} */
  onClick;
  /** @type {(() => void) | undefined} */
  onMove;
  /** @type {Pair[]} The corners of the whole map. */
  home = [];
  /** @type {Shape[]} */
  #shapes = [];
  /** @type {{place: LonLat, node: HTMLElement}[]} */
  #pins = [];
  #surface = element("canvas", {
    className: "shapes",
    tabIndex: 0,
    ariaLabel: "Map. Arrow keys move it; plus and minus zoom.",
  });
  #spot = { place: /** @type {LonLat} */ ([0, 0]), node: element("div", { className: "spot" }) };
  #pinLayer = element("div", {});
  #scaleBar = element("div", { className: "scale" });
  #frame = 0;
  #backdrop;

  /**
   * @param {HTMLElement} root
   * @param {TileSource} source
   */
  constructor(root, source) {
    const { camera } = this;
    this.#backdrop = new Backdrop(camera, source);
    this.#spot.node.hidden = true;
    root.append(this.#backdrop.canvas, this.#surface, this.#spot.node, this.#pinLayer);
    root.append(this.#buttons(), this.#scaleBar, osmCredit());
    const measure = () => {
      [camera.width, camera.height] = [root.clientWidth, root.clientHeight];
      this.#moved();
    };
    measure();
    new ResizeObserver(measure).observe(root);
    watchGestures(
      this.#surface,
      (from, to, zoomBy) => {
        camera.carry(from, to, zoomBy);
        this.#moved();
      },
      (pixel) => this.onClick?.(unproject(camera.toWorld(pixel))),
    );
  }

  /**
   * @param {LonLat} place
   * @param {number} zoom
   */
  look(place, zoom) {
    this.camera.look(nearestCopy(project(place), this.camera.centre), zoom);
    this.#moved();
  }

  /** Fits the shapes and pins on the screen, or else `home`. */
  fit() {
    const shown = pointsOf(this.#shapes);
    const pins = this.#pins.map(({ place }) => project(place));
    const points = [...shown, ...pins.map((pin) => nearestCopy(pin, shown[0] ?? pins[0]))];
    if (points.length + this.home.length > 0) this.camera.fit(points.length ? points : this.home);
    this.#moved();
  }

  /**
   * Closes in on a place, and rings it until the shapes change.
   * @param {LonLat} place
   */
  spotlight(place) {
    Object.assign(this.#spot, { place }).node.hidden = false;
    this.look(place, Math.max(this.camera.zoom, 15.5));
  }

  /** @param {Shape[]} shapes From the bottom up. */
  setShapes(shapes) {
    this.#shapes = shapes;
    this.#spot.node.hidden = true;
    this.#drawSoon();
  }

  /** @param {Pin[]} pins */
  setPins(pins) {
    this.#pins = pins.map(({ place, role, sign, title, onDrop }) => {
      const pin = { place, node: element("div", { className: `pin ${role}`, title }, sign) };
      /** @param {Pair} pixel */
      const drag = (pixel) => {
        pin.place = unproject(this.camera.toWorld(pixel));
        this.#placePins();
      };
      pin.node.classList.toggle("movable", Boolean(onDrop));
      if (onDrop) watchDrag(pin.node, this.#surface, drag, () => onDrop(pin.place));
      return pin;
    });
    this.#pinLayer.replaceChildren(...this.#pins.map((pin) => pin.node));
    this.#placePins();
  }

  #buttons() {
    /** @param {number} by */
    const zoom = (by) => () => this.look(unproject(this.camera.centre), this.camera.zoom + by);
    return element(
      "div",
      { className: "zoom" },
      signButton("+", "Zoom in", zoom(1)),
      signButton("−", "Zoom out", zoom(-1)),
      signButton("⤢", "Show everything", () => this.fit()),
    );
  }

  #moved() {
    this.#backdrop.follow();
    this.#drawSoon();
    this.onMove?.();
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      const pen = freshPen(this.#surface, this.camera.width, this.camera.height);
      for (const shape of this.#shapes) paintShape(pen, this.camera, shape);
      this.#placePins();
      this.#measureScale();
    });
  }

  #placePins() {
    for (const { place, node } of [this.#spot, ...this.#pins]) {
      const [x, y] = this.camera.pixelOf(place);
      node.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
    }
  }

  #measureScale() {
    const most = LONGEST_SCALE_BAR * this.camera.metresPerPixel;
    const power = 10 ** Math.floor(Math.log10(most));
    const metres = power * ([5, 2].find((digit) => digit * power <= most) ?? 1);
    this.#scaleBar.style.width = `${metres / this.camera.metresPerPixel}px`;
    this.#scaleBar.textContent = metres < 1000 ? `${metres} m` : `${metres / 1000} km`;
  }
}

function osmCredit() {
  const href = "https://www.openstreetmap.org/copyright";
  const link = element("a", { href, target: "_blank", rel: "noreferrer" }, "OpenStreetMap");
  return element("div", { className: "credit" }, "© ", link, " contributors, ODbL");
}

// A map to pan, zoom and print, with shapes and pins on it.

import { Backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { element, freshPen, signButton } from "./dom.js";
import { roundLength } from "./figures.js";
import { nearestCopy, project, unproject } from "./geometry.js";
import { pixelIn, watchGestures } from "./gestures.js";
import { Pins } from "./pins.js";
import { isOnBoldLine, paintShape, pointedAt, pointsOf } from "./shapes.js";
/** @import { LonLat, Pair } from "./geometry.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { TileSource } from "./tiles.js" */

const LONGEST_SCALE_BAR = 110;
const SMALL_MAP = 560;
const BUTTONS_WIDTH = 36;
/** The map's size in print, which the style sheet has too. It fits A4 and Letter. */
const PAPER = { width: 680, height: 480, density: 2 };

export class Viewer {
  camera = new Camera();
  /** @type {((place: LonLat, pick?: () => void) => void) | undefined} `pick` takes the line there. */
  onClick = (_, pick) => pick?.();
  /** @type {(() => void) | undefined} */
  onMove;
  /** @type {Pair[]} The corners of the whole map. */
  home = [];
  /** Those of the scale bar. */
  units = "metric";
  /** Holds what the colours mean. */
  key = element("div", { className: "key" });
  /** @type {Shape[]} */
  #shapes = [];
  #surface = element("canvas", {
    className: "shapes",
    tabIndex: 0,
    role: "application",
    ariaLabel: "Map. Arrow keys move it, plus and minus zoom, and Enter clicks its middle.",
  });
  pins = new Pins(this.camera, this.#surface);
  #tip = element("div", { className: "tip", hidden: true });
  #scaleBar = element("div", { className: "scale" });
  #frame = 0;
  /** @type {Camera | undefined} While the page is printed, that of the screen. */
  #screen;
  #backdrop;
  #root;

  /**
   * @param {HTMLElement} root
   * @param {TileSource} source
   */
  constructor(root, source) {
    this.#root = root;
    this.#backdrop = new Backdrop(this.camera, source, (camera) => ({
      pins: this.pins.places.map((place) => camera.pixelOf(place)),
      isOnLine: (pixel) => isOnBoldLine(this.#shapes, camera, pixel),
    }));
    root.append(this.#backdrop.canvas, this.#surface, element("div", { className: "sight" }));
    root.append(this.#backdrop.names, this.pins.layer);
    root.append(this.#buttons(), this.key, this.#scaleBar, osmCredit());
    root.append(this.#backdrop.warning, this.#tip);
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(root);
    this.#watchPointer();
    addEventListener("beforeprint", () => this.#setPrinting(true));
    addEventListener("afterprint", () => this.#setPrinting(false));
    matchMedia("print").onchange = ({ matches }) => this.#setPrinting(matches);
  }

  /**
   * @param {LonLat} place
   * @param {number} zoom
   */
  look(place, zoom) {
    this.camera.look(nearestCopy(project(place), this.camera.centre), zoom);
    this.#moved();
  }

  #points() {
    const shown = pointsOf(this.#shapes);
    const pins = this.pins.places.map(project);
    return [...shown, ...pins.map((pin) => nearestCopy(pin, shown[0] ?? pins[0]))];
  }

  /**
   * Fits the shapes and pins on the screen only if it lacks them.
   * @param {"some" | "every"} wanted How many of their points it should have.
   */
  reveal(wanted) {
    const [{ camera }, points] = [this, this.#points()];
    const isShown = points[wanted]((point) => {
      const [x, y] = camera.toScreen(nearestCopy(point, camera.centre));
      return x >= 0 && y >= 0 && x <= camera.width && y <= camera.height;
    });
    if (points.length > 0 && !isShown) this.fit();
  }

  focus() {
    this.#surface.focus();
  }

  /** Fits the shapes and pins on the screen, or else `home`. */
  fit() {
    const points = this.#points();
    // A small map's margins have no room for the buttons and the legend.
    const isSmall = this.camera.width < SMALL_MAP;
    /** @type {Pair} */
    const covered = isSmall ? [BUTTONS_WIDTH, Math.min(this.key.offsetHeight, 80)] : [0, 0];
    if (points.length > 0) this.camera.fit(points, covered);
    else if (this.home.length > 0) this.camera.fit(this.home, [0, 0]);
    this.#moved();
  }

  /**
   * Closes in on a place, and rings it until the shapes change.
   * @param {LonLat} place
   */
  spotlight(place) {
    this.pins.ring(place);
    this.look(place, Math.max(this.camera.zoom, 15.5));
    this.#root.scrollIntoView({ block: "nearest" });
  }

  /** @param {Shape[]} shapes From the bottom up. */
  setShapes(shapes) {
    this.#shapes = shapes;
    this.#tip.hidden = true;
    this.pins.ring(undefined);
    this.#backdrop.follow();
    this.#drawSoon();
  }

  #watchPointer() {
    const { camera } = this;
    /** @param {Pair} pixel */
    const point = (pixel) => {
      const hit = pointedAt(this.#shapes, camera, pixel);
      Object.assign(this.#tip, { textContent: hit?.note, hidden: !hit });
      const left = Math.min(pixel[0] + 12, camera.width - this.#tip.offsetWidth);
      this.#tip.style.translate = `${left}px ${pixel[1] + 14}px`;
      return hit;
    };
    watchGestures(
      this.#surface,
      (from, to, zoomBy) => {
        camera.carry(from, to, zoomBy);
        this.#moved();
      },
      (pixel) => {
        const [place, pick] = [unproject(camera.toWorld(pixel)), point(pixel)?.onPick];
        return () => this.onClick?.(place, pick);
      },
    );
    this.#surface.onmousemove = (event) => event.buttons || point(pixelIn(this.#surface, event));
    this.#surface.onmouseleave = () => (this.#tip.hidden = true);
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

  #measure() {
    if (this.#screen || matchMedia("print").matches) return;
    const { clientWidth: width, clientHeight: height } = this.#root;
    Object.assign(this.camera, { width, height, density: devicePixelRatio });
    this.#moved();
  }

  /**
   * The paper shows what the screen did. It is drawn at once: no frame or timer runs before print.
   * @param {boolean} isPrinting
   */
  #setPrinting(isPrinting) {
    const [{ camera }, screen] = [this, this.#screen ?? this.camera.widened(0)];
    if (isPrinting === Boolean(this.#screen)) return;
    this.#screen = isPrinting ? screen : undefined;
    if (!isPrinting) {
      // The page may still be laid out for paper, so it cannot be measured yet.
      Object.assign(camera, screen);
      return this.#moved();
    }
    const share = Math.min(PAPER.width / camera.width, PAPER.height / camera.height);
    Object.assign(camera, PAPER, { zoom: screen.zoom + Math.log2(share) });
    this.#backdrop.paint(screen.zoom);
    this.#draw();
  }

  #moved() {
    this.#tip.hidden = true;
    this.#backdrop.follow();
    this.#drawSoon();
    this.onMove?.();
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { camera } = this;
    const pen = freshPen(this.#surface, camera);
    Object.assign(this.#surface.style, {
      width: `${camera.width}px`,
      height: `${camera.height}px`,
    });
    for (const shape of this.#shapes) paintShape(pen, camera, shape);
    this.pins.follow();
    const { metres, text } = roundLength(LONGEST_SCALE_BAR * camera.metresPerPixel, this.units);
    this.#scaleBar.style.width = `${metres / camera.metresPerPixel}px`;
    this.#scaleBar.textContent = text;
  }
}

function osmCredit() {
  const href = "https://www.openstreetmap.org/copyright";
  const link = element("a", { href, target: "_blank", rel: "noreferrer" }, "OpenStreetMap");
  return element("div", { className: "credit" }, "© ", link, " contributors, ODbL");
}

// Turns mouse, touch and keys into moves of the map and clicks on it.

import { apart, between, clamp } from "./geometry.js";
/** @import { Pair } from "./geometry.js" */

/** A press that strays less than this many pixels is a click. */
const CLICK_SLACK = 5;
/** A second click this soon and this near makes a double click, which only zooms. */
const DOUBLE_CLICK_MS = 300;
const DOUBLE_CLICK_SLACK = 20;
const KEY_STEP = 80;
/** @type {Record<string, [right: number, down: number, zoomBy: number] | undefined>} */
const KEY_MOVES = {
  ArrowLeft: [1, 0, 0],
  ArrowRight: [-1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  "+": [0, 0, 1],
  "=": [0, 0, 1],
  "-": [0, 0, -1],
};

/**
 * @param {HTMLElement} surface
 * @param {MouseEvent} event
 * @returns {Pair}
 */
export function pixelIn(surface, event) {
  const { left, top } = surface.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/**
 * @param {HTMLElement} surface
 * @param {(from: Pair, to: Pair, zoomBy: number) => void} move
 * @param {(pixel: Pair) => () => void} aim Gives what to do if that proves a single click.
 */
export function watchGestures(surface, move, aim) {
  const click = clickCounter(surface, aim, (pixel) => move(pixel, pixel, 1));
  /** @type {Map<number, Pair>} */
  const pressed = new Map();
  let isClick = false;
  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelIn(surface, event));
    isClick = pressed.size === 1;
  };
  surface.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelIn(surface, event)];
    if (!from || (isClick && apart(from, to) < CLICK_SLACK)) return;
    isClick = false;
    pressed.set(event.pointerId, to);
    const other = [...pressed.values()].find((pixel) => pixel !== to);
    if (!other) return move(from, to, 0);
    const spread = (apart(to, other) + 1) / (apart(from, other) + 1);
    move(between(from, other), between(to, other), Math.log2(spread));
  };
  surface.onpointerup = (event) => {
    if (pressed.delete(event.pointerId) && isClick) click(pixelIn(surface, event));
  };
  surface.onpointercancel = (event) => pressed.delete(event.pointerId);
  surface.onkeydown = (event) => {
    /** @type {Pair} */
    const middle = [surface.clientWidth / 2, surface.clientHeight / 2];
    if (event.key === "Enter") return aim(middle)();
    const step = KEY_MOVES[event.key];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(middle, [middle[0] + step[0] * KEY_STEP, middle[1] + step[1] * KEY_STEP], step[2]);
  };
  // On the parent, so that the wheel also works over a pin.
  surface.parentElement?.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 33);
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
    const zoomBy = clamp(-pixels / (event.ctrlKey ? 60 : 200), -1, 1);
    move(pixelIn(surface, event), pixelIn(surface, event), zoomBy);
  });
}

/**
 * Holds each click back until it is known not to be half of a double click.
 * @param {HTMLElement} surface Is busy meanwhile.
 * @param {(pixel: Pair) => () => void} aim
 * @param {(pixel: Pair) => void} double
 */
function clickCounter(surface, aim, double) {
  /** @type {{pixel: Pair, act: () => void, timer: number} | undefined} */
  let held;
  const release = () => {
    const first = held;
    clearTimeout(first?.timer);
    [held, surface.ariaBusy] = [undefined, "false"];
    return first;
  };
  return (/** @type {Pair} */ pixel) => {
    const first = release();
    if (first && apart(first.pixel, pixel) < DOUBLE_CLICK_SLACK) return double(pixel);
    first?.act();
    held = { pixel, act: aim(pixel), timer: setTimeout(() => release()?.act(), DOUBLE_CLICK_MS) };
    surface.ariaBusy = "true";
  };
}

/**
 * Lets a pin be dragged. Both callbacks are told where its centre then is on the surface.
 * @param {HTMLElement} pin
 * @param {HTMLElement} surface
 * @param {(pixel: Pair) => void} drag
 * @param {(pixel: Pair) => void} drop
 */
export function watchDrag(pin, surface, drag, drop) {
  pin.onpointerdown = (press) => {
    if (press.button !== 0) return;
    const [grip, start] = [pixelIn(pin, press), pixelIn(surface, press)];
    /** @type {Pair | undefined} */
    let centre;
    pin.setPointerCapture(press.pointerId);
    pin.onpointermove = (event) => {
      const [x, y] = pixelIn(surface, event);
      if (!centre && apart([x, y], start) < CLICK_SLACK) return;
      centre = [x - grip[0] + pin.offsetWidth / 2, y - grip[1] + pin.offsetHeight / 2];
      drag(centre);
    };
    pin.onlostpointercapture = () => {
      pin.onpointermove = null;
      if (centre) drop(centre);
    };
  };
}

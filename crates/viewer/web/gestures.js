// Turns mouse, touch and keys into moves of the map and clicks on it.

import { apart, between, clamp } from "./geometry.js";
/** @import { Pair } from "./geometry.js" */

/** A press that strays less than this many pixels is a click. */
const CLICK_SLACK = 5;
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
function pixelIn(surface, event) {
  const { left, top } = surface.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/**
 * @param {HTMLElement} surface
 * @param {(from: Pair, to: Pair, zoomBy: number) => void} move
 * @param {(pixel: Pair) => void} click
 */
export function watchGestures(surface, move, click) {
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
    if (event.key === "Enter") return click(middle);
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

// Paints results: dots, lines and areas.

import { apart, between, boundsOf, nearestCopy, offSegment, projectLine } from "./geometry.js";
/** @import { Camera } from "./camera.js" */
/** @import { LonLat, Pair } from "./geometry.js" */

/** @typedef {{stroke: string, width: number, edge?: string, fill?: string, dashes?: number[]}} Paint */
/** @typedef {{line: Pair[], middle: Pair, radius: number, note?: string}} Part */
/** @typedef {{parts: Part[], paint: Paint, onPick?: () => void, isAside?: boolean}} Shape */
// A shape that `isAside` is no part of the result, so the view is not fitted to it.

/** How many pixels the pointer may miss a line by. */
const POINTING_SLACK = 6;

/**
 * @param {LonLat[][]} lines Dots, lines, or the rings of an area and its holes.
 * @param {Paint} paint
 * @param {string[]} notes For each line, what to show on pointing at it.
 * @returns {Shape}
 */
export function shapeOf(lines, paint, notes = []) {
  const parts = lines.flatMap((places, index) => {
    if (places.length === 0) return [];
    const line = projectLine(places);
    const [low, high] = boundsOf(line);
    return [{ line, middle: between(low, high), radius: apart(low, high) / 2, note: notes[index] }];
  });
  return { parts, paint };
}

/**
 * Every point of some shapes, on one copy of the world.
 * @param {Shape[]} shapes
 */
export function pointsOf(shapes) {
  const parts = shapes.flatMap((shape) => (shape.isAside ? [] : shape.parts));
  return parts.flatMap((part) => movedNear(part, parts[0].middle));
}

/**
 * @param {Part} part
 * @param {Pair} near
 * @returns {Pair[]}
 */
function movedNear({ line, middle }, near) {
  const shift = Math.round(nearestCopy(middle, near)[0] - middle[0]);
  return shift ? line.map(([x, y]) => [x + shift, y]) : line;
}

/**
 * A quick test that may pass a part which is farther away.
 * @param {Part} part
 * @param {Pair} point
 * @param {number} reach
 */
function mayBeNear({ middle, radius }, point, reach) {
  return apart(nearestCopy(middle, point), point) <= radius + reach;
}

/**
 * @param {Part} part
 * @param {Pair} point
 * @param {number} reach
 */
function isNear(part, point, reach) {
  const line = mayBeNear(part, point, reach) ? movedNear(part, point) : [];
  return line.some((to, index) => offSegment(point, line[index - 1] ?? to, to) <= reach);
}

/**
 * Whether a pixel is on a line as bold as a route's.
 * @param {Shape[]} shapes
 * @param {Camera} camera
 * @param {Pair} pixel
 */
export function isOnBoldLine(shapes, camera, pixel) {
  const [point, reach] = [camera.toWorld(pixel), POINTING_SLACK / camera.scale];
  const bold = shapes.filter(({ paint }) => paint.edge);
  return bold.some(({ parts }) => parts.some((part) => isNear(part, point, reach)));
}

/**
 * The uppermost line under a pixel, among those with a note.
 * @param {Shape[]} shapes
 * @param {Camera} camera
 * @param {Pair} pixel
 */
export function pointedAt(shapes, camera, pixel) {
  const point = camera.toWorld(pixel);
  for (const { parts, paint, onPick } of shapes.toReversed()) {
    const reach = Math.max(paint.width / 2, POINTING_SLACK) / camera.scale;
    const hit = parts.find((part) => part.note && isNear(part, point, reach));
    if (hit) return { note: hit.note, onPick };
  }
  return undefined;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Shape} shape
 */
export function paintShape(pen, camera, { parts, paint }) {
  const { stroke, width, edge, fill, dashes } = paint;
  const [outline, inside] = [new Path2D(), new Path2D()];
  const reach = (Math.hypot(camera.width, camera.height) / 2 + width) / camera.scale;
  for (const part of parts.filter((each) => mayBeNear(each, camera.centre, reach))) {
    const line = movedNear(part, camera.centre);
    let last = camera.toScreen(line[0]);
    inside.moveTo(...last);
    // A line of no length would not be drawn.
    outline.moveTo(last[0] + 0.01, last[1]);
    line.forEach((point, index) => {
      const pixel = camera.toScreen(point);
      const isCut = isOnAntimeridian(point);
      if (apart(pixel, last) <= 1 && index < line.length - 1 && !isCut) return;
      // An area is cut in two there, and the cut is no edge of it.
      const isFalse = isCut && index > 0 && isOnAntimeridian(line[index - 1]);
      outline[isFalse && (fill || dashes) ? "moveTo" : "lineTo"](...(last = pixel));
      if (fill) inside.lineTo(...pixel);
    });
  }
  if (fill) Object.assign(pen, { fillStyle: fill }).fill(inside, "evenodd");
  pen.setLineDash([]);
  if (edge) Object.assign(pen, { strokeStyle: edge, lineWidth: width + 3 }).stroke(outline);
  pen.setLineDash(dashes ?? []);
  Object.assign(pen, { strokeStyle: stroke, lineWidth: width }).stroke(outline);
}

/** @param {Pair} point */
function isOnAntimeridian([x]) {
  return Number.isInteger(x);
}

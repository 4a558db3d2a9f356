// The start, vias and goal, or a trip's stops: as pins on the map and as rows of the panel.

import { element, signButton } from "../../../io/viewer/web/dom.js";
import { apart, nearestCopy, project } from "../../../io/viewer/web/geometry.js";
import { latLonText, placesUsed } from "./plan.js";
import { watchSearch } from "./search.js";
/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */
/** @import { Pin } from "../../../io/viewer/web/pins.js" */
/** @import { Place, Plan } from "./plan.js" */

/** @typedef {(places: Plan["places"], isTyped?: boolean) => void} SetPlaces */
/** @typedef {{road?: string | null, order?: number}} Found What the answer says of a place. */

/**
 * The places with one more. A via goes between the two that it takes least out of their way.
 * @param {Plan} plan
 * @param {Place} added
 */
export function withAnother({ mode, places }, added) {
  if (places.includes(undefined)) return places.with(places.indexOf(undefined), added);
  if (mode === "trip") return [...places, added];
  const point = project(added.at);
  const stops = places.map((place) => nearestCopy(project((place ?? added).at), point));
  const detours = stops.slice(1).map((to, leg) => {
    return apart(stops[leg], point) + apart(point, to) - apart(stops[leg], to);
  });
  return places.toSpliced(detours.indexOf(Math.min(...detours)) + 1, 0, added);
}

/**
 * How a place is marked. A trip's stop bears its turn, once that is known.
 * @param {Plan} plan
 * @param {number} index
 * @param {Found | undefined} found
 */
function markOf({ mode, places }, index, found) {
  if (index === 0) return { role: "start", sign: mode === "trip" ? "0" : "A", title: "Start" };
  if (mode === "trip") {
    const isLeftOut = found?.order === -1;
    const sign = isLeftOut ? "!" : `${found?.order ?? ""}`;
    return { role: isLeftOut ? "fault" : "via", sign, title: `Place ${index + 1}` };
  }
  if (index === places.length - 1) return { role: "goal", sign: "B", title: "Goal" };
  return { role: "via", sign: `${index}`, title: `Via ${index}` };
}

/**
 * @param {Plan} plan
 * @param {Found[]} found
 * @param {SetPlaces} setPlaces
 * @returns {Pin[]}
 */
export function pinsOf(plan, found, setPlaces) {
  return placesUsed(plan).flatMap((place, index) => {
    /** @param {LonLat} at */
    const onDrop = (at) => setPlaces(plan.places.with(index, { at }));
    return place ? [{ place: place.at, onDrop, ...markOf(plan, index, found[index]) }] : [];
  });
}

/**
 * @param {Plan} plan
 * @param {boolean} isAdding Whether to end with a row for one more place.
 * @param {() => LonLat} near
 * @param {SetPlaces} setPlaces
 */
export function rowsOf(plan, isAdding, near, setPlaces) {
  const { places } = plan;
  return [...placesUsed(plan), ...(isAdding ? [undefined] : [])].map((place, index) => {
    const isExtra = index === places.length;
    const another = { role: "via", sign: "+", title: "Another place" };
    const { role, sign, title } = isExtra ? another : markOf(plan, index, undefined);
    const placeholder = "Search, type lat,lon or click the map";
    const defaultValue = place ? (place.label ?? latLonText(place.at)) : "";
    const input = element("input", {
      id: `place-${index}`,
      defaultValue,
      placeholder,
      ariaLabel: title,
    });
    const offers = watchSearch(input, near, (typed) => {
      setPlaces(isExtra ? withAnother(plan, typed) : places.with(index, typed), true);
    });
    const rest = () =>
      places.length > 2 ? places.toSpliced(index, 1) : places.with(index, undefined);
    const remove = signButton("×", `Remove ${title.toLowerCase()}`, () => setPlaces(rest()));
    remove.style.visibility = place ? "" : "hidden";
    const badge = element("span", { className: `pin ${role}` }, sign);
    const label = element("label", {}, element("b", {}, title), input);
    return element("li", {}, badge, label, remove, offers);
  });
}

/**
 * Adds what the answer says to the rows, which may be being typed in.
 * @param {Element[]} rows
 * @param {Plan} plan
 * @param {Found[]} found
 */
export function annotateRows(rows, plan, found) {
  found.forEach((stop, index) => {
    const { role, sign } = markOf(plan, index, stop);
    const badge = element("span", { className: `pin ${role}` }, sign);
    rows[index].firstElementChild?.replaceWith(badge);
    if (stop.road) rows[index].querySelector("b")?.replaceChildren(stop.road);
  });
}

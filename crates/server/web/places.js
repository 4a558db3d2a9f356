// The start, vias and goal: as pins on the map and as rows of the panel.

import { element, signButton } from "../../viewer/web/dom.js";
import { apart, nearestCopy, project } from "../../viewer/web/geometry.js";
import { markOf } from "../../viewer/web/results.js";
import { parsePlace, placeText, placesUsed } from "./plan.js";
/** @import { LonLat } from "../../viewer/web/geometry.js" */
/** @import { Pin } from "../../viewer/web/viewer.js" */
/** @import { Plan } from "./plan.js" */

/** @typedef {(places: Plan["places"], isTyped?: boolean) => void} SetPlaces */

/**
 * The places with a new via, between the two that it takes least out of their way.
 * @param {LonLat[]} places
 * @param {LonLat} via
 */
export function withVia(places, via) {
  const point = project(via);
  const stops = places.map((place) => nearestCopy(project(place), point));
  const detours = stops.slice(1).map((to, leg) => {
    return apart(stops[leg], point) + apart(point, to) - apart(stops[leg], to);
  });
  return places.toSpliced(detours.indexOf(Math.min(...detours)) + 1, 0, via);
}

/**
 * @param {Plan} plan
 * @param {SetPlaces} setPlaces
 * @returns {Pin[]}
 */
export function pinsOf(plan, setPlaces) {
  return placesUsed(plan).flatMap((place, index) => {
    /** @param {LonLat} to */
    const onDrop = (to) => setPlaces(plan.places.with(index, to));
    return place ? [{ place, onDrop, ...markOf(index, plan.places.length) }] : [];
  });
}

/**
 * @param {Plan} plan
 * @param {SetPlaces} setPlaces
 */
export function rowsOf(plan, setPlaces) {
  const { places } = plan;
  return placesUsed(plan).map((place, index) => {
    const { role, sign, title } = markOf(index, places.length);
    const placeholder = "Click the map, or type lat,lon";
    const value = place ? placeText(place) : "";
    const input = element("input", { value, placeholder, ariaLabel: title });
    input.oninput = () => input.setCustomValidity("");
    input.onchange = () => {
      const typed = parsePlace(input.value);
      if (typed) return setPlaces(places.with(index, typed), true);
      input.setCustomValidity("Give latitude and longitude in degrees, such as 60.17,24.94");
      input.reportValidity();
    };
    const rest = places.length > 2 ? places.toSpliced(index, 1) : places.with(index, undefined);
    const remove = signButton("×", `Remove ${title.toLowerCase()}`, () => setPlaces(rest));
    remove.style.visibility = place ? "" : "hidden";
    const badge = element("span", { className: `pin ${role}` }, sign);
    const heading = element("b", {}, title);
    const label = element("label", {}, heading, input);
    return element("li", {}, badge, label, remove);
  });
}

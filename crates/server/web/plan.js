// What the user has asked for, and where the map looks, as the part of the URL after `#`.

/** @import { LonLat } from "../../viewer/web/geometry.js" */

/**
 * Places are written `lat,lon`, as on the command line. Values that the server checks are passed
 * on as they are, so that a wrong one gets its message instead of being dropped.
 * @typedef {object} Plan
 * @property {string} mode `route` or `reach`.
 * @property {string} profile
 * @property {(LonLat | undefined)[]} places The start, any vias and the goal. Ends may be unset.
 * @property {string} minutes
 * @property {string[]} avoid
 * @property {string[]} close The ids of ways.
 */
/** @typedef {{place: LonLat, zoom: number}} View */

const PLAN_DEFAULTS = { mode: "route", profile: "car", minutes: "5,10,15" };

/**
 * @param {string} text
 * @returns {LonLat | undefined}
 */
export function parsePlace(text) {
  const found = /^\s*([-+]?\d+(?:\.\d+)?)\s*[,\s]\s*([-+]?\d+(?:\.\d+)?)\s*$/.exec(text);
  const [lat, lon] = [Number(found?.[1]), Number(found?.[2])];
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 ? [lon, lat] : undefined;
}

/** @param {LonLat} place */
export function placeText([lon, lat]) {
  return [lat, lon].map((degrees) => degrees.toFixed(6).replace(/\.?0+$/, "")).join(",");
}

/**
 * @param {string} hash
 * @returns {{plan: Plan, view: View | undefined, unread: string[]}}
 */
export function readHash(hash) {
  const query = new URLSearchParams(hash.slice(1));
  /** @param {string} name */
  const list = (name) => [...new Set(query.get(name)?.split(",").filter(Boolean))];
  const texts = [query.get("from"), ...query.getAll("via"), query.get("to")];
  const places = texts.map((text) => parsePlace(text ?? ""));
  const plan = {
    mode: query.get("mode") === "reach" ? "reach" : "route",
    profile: query.get("profile") || PLAN_DEFAULTS.profile,
    places: places.filter((place, index) => place || index === 0 || index === places.length - 1),
    minutes: query.get("minutes") || PLAN_DEFAULTS.minutes,
    avoid: list("avoid"),
    close: list("close"),
  };
  const [place, zoom] = [parsePlace(query.get("at") ?? ""), parseFloat(query.get("zoom") ?? "")];
  const unread = texts.flatMap((text, index) => (text && !places[index] ? [text] : []));
  return { plan, view: place && Number.isFinite(zoom) ? { place, zoom } : undefined, unread };
}

/**
 * @param {Plan} plan
 * @param {View} view
 */
export function hashOf(plan, view) {
  const query = new URLSearchParams();
  plan.places.forEach((place, index) => {
    const name = index === 0 ? "from" : index === plan.places.length - 1 ? "to" : "via";
    if (place) query.append(name, placeText(place));
  });
  for (const name of /** @type {const} */ (["mode", "profile", "minutes"])) {
    if (plan[name] !== PLAN_DEFAULTS[name]) query.set(name, plan[name]);
  }
  for (const name of /** @type {const} */ (["avoid", "close"])) {
    if (plan[name].length > 0) query.set(name, plan[name].join(","));
  }
  query.set("at", placeText(view.place));
  query.set("zoom", view.zoom.toFixed(2));
  return `#${query}`.replaceAll("%2C", ",");
}

/**
 * The places that count in the plan's mode.
 * @param {Plan} plan
 */
export function placesUsed({ mode, places }) {
  return mode === "reach" ? places.slice(0, 1) : places;
}

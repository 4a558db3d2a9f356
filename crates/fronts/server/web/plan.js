// What the user has asked for, and where the map looks, as the part of the URL after `#`.

/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */

/** @typedef {{at: LonLat, label?: string, street?: string}} Place One that was searched for has all. */
/**
 * Places are written `lat,lon`, as on the command line. Values that the server checks are passed
 * on as they are, so that a wrong one gets its message instead of being dropped.
 * @typedef {object} Lists
 * @property {(Place | undefined)[]} places The start, any vias and the goal. Ends may be unset.
 * @property {string[]} avoid
 * @property {string[][]} close For each closed road, the ids of its ways.
 */
/** @typedef {Lists & typeof PLAN_DEFAULTS} Plan */
/** @typedef {{place: LonLat, zoom: number}} View */

const MODES = ["route", "trip", "reach", "trace"];
const PLAN_DEFAULTS = {
  mode: "route",
  profile: "car",
  minutes: "5,10,15",
  /** `now`, a time, `day` for an ordinary working day, or `any` for no timed rule or traffic. */
  depart: "now",
  traffic: "",
  end: "round",
  language: "",
  units: "metric",
  /** Which alternative is shown, where 0 is the best route. */
  pick: "0",
};
const PLAN_WORDS = /** @type {(keyof typeof PLAN_DEFAULTS)[]} */ (Object.keys(PLAN_DEFAULTS));

/**
 * @param {string} text
 * @returns {LonLat | undefined}
 */
export function parseLatLon(text) {
  const found = /^\s*([-+]?\d+(?:\.\d+)?)\s*[,\s]\s*([-+]?\d+(?:\.\d+)?)\s*$/.exec(text);
  const [lat, lon] = [Number(found?.[1]), Number(found?.[2])];
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 ? [lon, lat] : undefined;
}

/** @param {LonLat} place */
export function latLonText([lon, lat]) {
  return [lat, lon].map((degrees) => degrees.toFixed(6).replace(/\.?0+$/, "")).join(",");
}

/**
 * Limits as people write them, such as `5 min, 1 h 30`, as a list of minutes.
 * @param {string} text
 */
export function parseMinutes(text) {
  const hours = /(\d+(?:\.\d+)?)\s*h(?:ours?|rs?)?(?![a-z])(?:\s*(\d+)(?![\d.]|\s*h))?/gi;
  return text
    .replace(hours, (_, whole, rest = 0) => ` ${whole * 60 + Number(rest)}`)
    .replace(/(?<=\d)\s*(min(ute)?s?\.?|m|')(?![a-z])|\band\b/gi, " ")
    .split(/[\s,;]+/)
    .filter(Boolean)
    .join(",");
}

/**
 * `lat,lon`, and then perhaps `,street,label`.
 * @param {string} text
 * @returns {Place | undefined}
 */
function readPlace(text) {
  const [, position = text, street, label] = /^([^,]*,[^,]*),(-?\d*),(.*)$/s.exec(text) ?? [];
  const at = parseLatLon(position);
  return at && { at, street, label };
}

/** @param {Place} place */
export function writePlace({ at, street = "", label }) {
  return label ? `${latLonText(at)},${street},${label}` : latLonText(at);
}

/**
 * `unread` has the places that are not coordinates, which may be names.
 * @param {string} hash
 * @returns {{plan: Plan, view: View | undefined, unread: string[]}}
 */
export function readHash(hash) {
  const query = new URLSearchParams(hash.slice(1));
  /** @param {string | null} text */
  const list = (text) => [...new Set(text?.split(",").filter(Boolean))];
  const texts = [query.get("from"), ...query.getAll("via"), query.get("to")];
  const places = texts.map((text) => readPlace(text ?? ""));
  const plan = {
    ...PLAN_DEFAULTS,
    places: places.filter((place, index) => place || index === 0 || index === places.length - 1),
    avoid: list(query.get("avoid")),
    close: query
      .getAll("close")
      .map(list)
      .filter((ids) => ids.length > 0),
  };
  for (const name of PLAN_WORDS) plan[name] = query.get(name) || plan[name];
  plan.minutes = parseMinutes(plan.minutes);
  if (!MODES.includes(plan.mode)) plan.mode = PLAN_DEFAULTS.mode;
  const [place, zoom] = [parseLatLon(query.get("at") ?? ""), parseFloat(query.get("zoom") ?? "")];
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
    if (place) query.append(name, writePlace(place));
  });
  for (const name of PLAN_WORDS) {
    if (plan[name] !== PLAN_DEFAULTS[name]) query.set(name, plan[name]);
  }
  if (plan.avoid.length > 0) query.set("avoid", plan.avoid.join(","));
  for (const ids of plan.close) query.append("close", ids.join(","));
  query.set("at", latLonText(view.place));
  query.set("zoom", view.zoom.toFixed(2));
  return `#${query}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/**
 * The places that count in the plan's mode.
 * @param {Plan} plan
 */
export function placesUsed({ mode, places }) {
  return places.slice(0, { reach: 1, trace: 0 }[mode]);
}

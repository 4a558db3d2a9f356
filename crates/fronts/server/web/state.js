// All that the user has asked for, and where the map looks, as the part of the URL after `#`.

/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */

/**
 * @typedef {object} Place One that was found by its name has all but `text`.
 * @property {LonLat} [at]
 * @property {string} [text] In place of the rest, while the server has not said what it means.
 * @property {string} [label]
 * @property {string} [street]
 * @property {string} [doubt] Why it may not be the place that was meant.
 */
/**
 * Values are passed on as they are, so that a wrong one gets the server's message.
 * @typedef {object} Lists
 * @property {(Place | undefined)[]} places Only those of the mode. The ends may be unset.
 * @property {string[]} avoid
 * @property {string[][]} close For each closed road, the ids of its ways.
 */
/** @typedef {Lists & typeof DEFAULTS} State */
/** @typedef {{place: LonLat, zoom: number}} View */
/** @typedef {{places: Record<string, State["places"] | undefined>, profile?: string}} Aside What other modes had. */

/** @type {Record<string, {places: number, holds: string}>} Modes that `hold` the same share their places. */
const MODES = {
  route: { places: 2, holds: "stops" },
  trip: { places: 2, holds: "stops" },
  reach: { places: 1, holds: "centre" },
  loop: { places: 1, holds: "start" },
  fleet: { places: 1, holds: "depot" },
  trace: { places: 0, holds: "nothing" },
};
const DEFAULTS = {
  mode: "route",
  profile: "car",
  /** `now`, a time, `day` for an ordinary working day, or `any` for no timed rule or traffic. */
  depart: "now",
  /** A time, which takes the place of `depart`. */
  arrive: "",
  /** When it was now, so that a link shows what its maker saw. */
  made: "",
  traffic: "",
  language: "",
  units: "metric",
  /** Which route is shown, from 0. With closed roads, the default is the one before if it is open. */
  pick: "",
  /** With closed roads, which route was shown before. */
  was: "",
  end: "round",
  minutes: "5,10,15",
  km: "10",
  heading: "",
  seed: "",
  date: "",
  vehicles: "2",
  capacity: "",
  earliest: "08:00",
  latest: "17:00",
};
const WORDS = /** @type {(keyof typeof DEFAULTS)[]} */ (Object.keys(DEFAULTS));

/** @param {LonLat} place */
export function latLonText([lon, lat]) {
  return [lat, lon].map((degrees) => Number(degrees.toFixed(7)).toString()).join(",");
}

/**
 * Undoes `latLonText`. What is written in any other way is for the server to read.
 * @param {string} text
 */
function writtenAt(text) {
  const [lat, lon] = text.split(",").map(Number);
  /** @type {LonLat} */
  const at = [lon, lat];
  return at.every(Number.isFinite) && latLonText(at) === text ? at : undefined;
}

/**
 * A place on the map, to the precision of a link.
 * @param {LonLat} at
 * @returns {Place}
 */
export function placeAt([lon, lat]) {
  return { at: [Number(lon.toFixed(6)), Number(lat.toFixed(6))] };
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
 * @param {string | null} text
 * @returns {Place | undefined}
 */
function readPlace(text) {
  if (!text) return undefined;
  const [, position = text, street, about] = /^([^,]*,[^,]*),(-?\d*),(.*)$/s.exec(text) ?? [];
  const [at, [label, doubt] = []] = [writtenAt(position), about?.split("\n")];
  return at ? { at, street, label, doubt } : { text };
}

/**
 * `lat,lon`, and then perhaps `,street,label`, with any doubt on a second line.
 * @param {Place} place
 */
function writePlace({ at, text = "", street = "", label, doubt }) {
  if (!at) return text;
  return label ? `${latLonText(at)},${street},${label}${doubt ? `\n${doubt}` : ""}` : latLonText(at);
}

/**
 * @param {State["places"]} places
 * @param {string} mode
 */
function fitted(places, mode) {
  const count = MODES[mode].places;
  const length = count > 1 ? Math.max(count, places.length) : count;
  return Array.from({ length }, (_, index) => places[index]);
}

/**
 * @param {string} hash
 * @returns {{state: State, view: View | undefined}}
 */
export function readHash(hash) {
  const query = new URLSearchParams(hash.slice(1));
  /** @param {string | null} text */
  const list = (text) => [...new Set(text?.split(",").filter(Boolean))];
  const words = { ...DEFAULTS };
  for (const name of WORDS) words[name] = query.get(name) || words[name];
  if (!Object.hasOwn(MODES, words.mode)) words.mode = DEFAULTS.mode;
  const vias = query.getAll("via").filter(Boolean);
  const state = {
    ...words,
    minutes: parseMinutes(words.minutes),
    places: fitted([query.get("from"), ...vias, query.get("to")].map(readPlace), words.mode),
    avoid: list(query.get("avoid")),
    close: query
      .getAll("close")
      .map(list)
      .filter((ids) => ids.length > 0),
  };
  const [lat, lon] = (query.get("at") ?? "").split(",").map(Number);
  const zoom = parseFloat(query.get("zoom") ?? "");
  const hasView = Math.abs(lat) <= 90 && Math.abs(lon) <= 180 && Number.isFinite(zoom);
  return { state, view: hasView ? { place: [lon, lat], zoom } : undefined };
}

/**
 * @param {State} state
 * @param {View} [view]
 */
export function hashOf(state, view) {
  const query = new URLSearchParams();
  state.places.forEach((place, index) => {
    const name = index === 0 ? "from" : index === state.places.length - 1 ? "to" : "via";
    if (place) query.append(name, writePlace(place));
  });
  for (const name of WORDS) if (state[name] !== DEFAULTS[name]) query.set(name, state[name]);
  if (state.avoid.length > 0) query.set("avoid", state.avoid.join(","));
  for (const ids of state.close) query.append("close", ids.join(","));
  if (view) query.set("at", writePlace(placeAt(view.place)));
  if (view) query.set("zoom", view.zoom.toFixed(2));
  return `#${query}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/**
 * Changes the mode. Each has its own places, and starts from the first of the stops.
 * @param {State} state
 * @param {Aside} aside
 * @param {string} mode
 * @returns {[Partial<State>, Aside]}
 */
export function inMode(state, aside, mode) {
  const [from, to] = [MODES[state.mode].holds, MODES[mode].holds];
  const start = state.places[0];
  const isBorrowed = from !== "stops" && `${start?.at}` === `${aside.places.stops?.[0]?.at}`;
  const kept = { ...aside.places, [from]: isBorrowed ? undefined : state.places };
  const places = [kept[to], [kept.stops?.[0]], [start]].find((list) => list?.some(Boolean)) ?? [];
  // A loop and a trace choose their own way of travelling, which is not to outlast them.
  const [chose, chooses] = [state.mode, mode].map((name) => name === "loop" || name === "trace");
  const own = (chose && aside.profile) || state.profile;
  const profile = mode === "loop" && ["car", "truck"].includes(own) ? "bike" : own;
  return [
    { mode, places: fitted(places, mode), profile },
    { places: kept, profile: chooses ? own : undefined },
  ];
}

// What the server makes of each place: where a text is, and what is at a position.

import { ask, mayPass, messageOf, urlWith } from "./api.js";
import { latLonText } from "./state.js";
/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */
/** @import { Place, State } from "./state.js" */

/** @typedef {Required<Omit<Place, "text">> & {kind: string}} Offer */
/** @typedef {{at: LonLat, address: string | null, is_far: boolean, swapped: LonLat | null}} Position */
/** @typedef {{at?: undefined, found: Offer | null, is_ambiguous: boolean, offers: Offer[]}} Name */
/**
 * @typedef {object} Lookup
 * @property {Place | undefined} place
 * @property {string} [address]
 * @property {string} [problem] Why it cannot be used.
 * @property {Place[]} [instead] What may have been meant.
 */

const MOST_REMEMBERED = 2000;
const MOST_SUGGESTED = 4;
/** @type {Map<string, Position>} */
const positions = new Map();

/**
 * @param {string} text
 * @param {string} profile
 * @param {LonLat} near
 * @param {AbortSignal} signal
 * @returns {Promise<Position | Name>}
 */
export async function meaningOf(text, profile, near, signal) {
  /** @type {Position | Name} */
  const meaning =
    positions.get(`${profile} ${text}`) ??
    (await ask(urlWith("page/place", { q: text, profile, near: near.join(",") }), signal));
  if (positions.size > MOST_REMEMBERED) positions.clear();
  if (meaning.at) positions.set(`${profile} ${latLonText(meaning.at)}`, meaning);
  return meaning;
}

/**
 * @param {Place} place
 * @param {Position | Name} meaning
 * @param {boolean} isLink Then the best match is taken, with a warning. One who types is asked.
 * @returns {Lookup}
 */
function judge(place, meaning, isLink) {
  if (meaning.at) {
    const { at, address, is_far: isFar, swapped } = meaning;
    if (!isFar) return { place: { at }, address: address ?? undefined };
    const problem = swapped
      ? "That is off this map. Latitude comes first, so did you mean:"
      : "This map has no usable road near there.";
    return { place: { at }, problem, instead: swapped ? [{ at: swapped }] : [] };
  }
  const { found, is_ambiguous: isAmbiguous, offers } = meaning;
  if (found) return { place: found };
  if (offers.length === 0) return { place, problem: `Nothing on this map is called “${place.text}”.` };
  const why = isAmbiguous ? `“${place.text}” fits several places` : `nothing fits “${place.text}” exactly`;
  if (isLink) return { place: { ...offers[0], doubt: `${why}, so this is a guess` } };
  const problem = `${messageOf(why)} Did you mean:`;
  return { place, problem, instead: offers.slice(0, MOST_SUGGESTED) };
}

/**
 * Fails only if the server does, and then no place has been changed.
 * @param {State} state
 * @param {LonLat} middle That of the screen, which decides among namesakes if no place does.
 * @param {boolean} isLink
 * @param {AbortSignal} signal
 * @returns {Promise<Lookup[]>}
 */
export function lookUp({ places, profile }, middle, isLink, signal) {
  const near = places.find((place) => place?.at)?.at ?? middle;
  const lookups = places.map(async (place) => {
    if (!place || place.label) return { place };
    const text = place.at ? latLonText(place.at) : (place.text ?? "");
    try {
      return judge(place, await meaningOf(text, profile, near, signal), isLink);
    } catch (error) {
      if (mayPass(error)) throw error;
      return { place, problem: messageOf(error) };
    }
  });
  return Promise.all(lookups);
}

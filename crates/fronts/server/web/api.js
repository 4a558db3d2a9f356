// Requests to the server. The URLs are relative, so the page also works under a proxy's prefix.

import { element } from "../../../io/viewer/web/dom.js";
import { sentence } from "../../../io/viewer/web/figures.js";
import { placesUsed } from "./plan.js";
/** @import { Plan } from "./plan.js" */

/** How many routes are offered beside the best. */
const ALTERNATIVES = "2";
/** @type {Record<string, string>} What follows a format in the name of each mode's service. */
const SERVICES = { route: "", trip: "-trip", reach: "-isochrone", trace: "-match" };

/** A failure that may pass. */
class NoAnswer extends Error {}

/**
 * Fails with the server's own reason.
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @param {Blob} [body]
 */
export async function request(url, signal, body) {
  const post = { method: "POST", body, headers: { "Content-Type": "application/octet-stream" } };
  const response = await fetch(url, { signal, ...(body && post) }).catch((cause) => {
    throw new NoAnswer("the server does not answer; see that `route serve` is running", { cause });
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  const Failure = response.status >= 500 || response.status === 429 ? NoAnswer : Error;
  throw new Failure(refusal.message ?? `the server answered with status ${response.status}`);
}

/**
 * @template Reply
 * @param {Parameters<typeof request>} parts
 * @returns {Promise<Reply>}
 */
export async function ask(...parts) {
  return (await request(...parts)).json();
}

/**
 * @param {unknown} error
 * @param {() => void} [retry] Is offered if that may help.
 */
export function errorNote(error, retry) {
  const message = error instanceof Error ? error.message : String(error);
  const note = element("p", { className: "error", role: "alert" }, sentence(message));
  if (retry && error instanceof NoAnswer) {
    note.append(" ", element("button", { onclick: retry }, "Try again"));
  }
  return note;
}

/**
 * @param {"view" | "html" | "geojson" | "gpx"} format `view` is what `scene.js` shows.
 * @param {Plan} plan
 * @param {boolean} withAlternatives
 */
export function urlOf(format, plan, withAlternatives = false) {
  const { mode, depart } = plan;
  const places = placesUsed(plan).filter((place) => !!place);
  const isTold = mode === "route" || mode === "trip";
  const isTimed = mode !== "trace";
  const settings = {
    minutes: mode === "reach" && plan.minutes,
    end: mode === "trip" && plan.end,
    alternatives: withAlternatives && mode === "route" && places.length === 2 && ALTERNATIVES,
    steps: isTold && "true",
    language: isTold && plan.language,
    units: isTold && plan.units,
    depart: isTimed && depart !== "day" && depart,
    traffic: isTimed && depart !== "any" && plan.traffic,
    avoid: plan.avoid.join(","),
    close: plan.close.flat().join(","),
    named: places.some((place) => place.label) && places.map((place) => Boolean(place.label)).join(";"),
    streets: places.some((place) => place.street) && places.map((place) => place.street).join(";"),
  };
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(settings)) if (value) query.set(name, value);
  const service = mode === "reach" && format === "geojson" ? "isochrone" : format + SERVICES[mode];
  const path = places.map(({ at }) => at.map((degrees) => degrees.toFixed(6))).join(";");
  return `${service}/v1/${encodeURIComponent(plan.profile)}${path && `/${path}`}?${query}`;
}

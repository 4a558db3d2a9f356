// Requests to the server. The URLs are relative, so the page also works under a proxy's prefix.

import { placesUsed } from "./plan.js";
/** @import { Plan } from "./plan.js" */

/**
 * Fails with the server's own reason.
 * @template Reply
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function ask(url, signal) {
  const response = await fetch(url, { signal }).catch((cause) => {
    throw new Error("the server does not answer; see that `route serve` is running", { cause });
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.message ?? `the server answered with status ${response.status}`);
}

/**
 * @param {"geojson" | "gpx" | "isochrone"} service
 * @param {Plan} plan
 */
export function urlOf(service, plan) {
  const query = new URLSearchParams(
    service === "isochrone" ? { minutes: plan.minutes } : { steps: "true" },
  );
  if (plan.avoid.length > 0) query.set("avoid", plan.avoid.join(","));
  if (plan.close.length > 0) query.set("close", plan.close.join(","));
  const places = placesUsed(plan).map((place) => place?.map((degrees) => degrees.toFixed(6)));
  return `${service}/v1/${encodeURIComponent(plan.profile)}/${places.join(";")}?${query}`;
}

// Saves the result as a file, and says so if that fails.

import { element } from "../../../io/viewer/web/dom.js";
import { errorNote, request, urlOf } from "./api.js";
/** @import { Plan } from "./plan.js" */

const FORMATS = /** @type {const} */ ([
  ["geojson", "GeoJSON"],
  ["gpx", "GPX"],
  ["html", "HTML"],
]);
/** @type {Record<string, string>} */
const FILE_NAMES = { route: "route", trip: "trip", reach: "isochrone", trace: "match" };
/** The browser has begun to save by then. */
const KEEP_BLOB_MS = 60_000;

/**
 * @param {Plan} plan
 * @param {Blob | undefined} trace
 */
export function downloads(plan, trace) {
  const failure = element("div", {});
  const formats = FORMATS.filter(([format]) => format !== "gpx" || plan.mode !== "reach");
  const buttons = formats.map(([format, name]) => {
    const save = async () => {
      failure.replaceChildren();
      try {
        const url = urlOf(format, plan, format === "html" || plan.pick !== "0");
        const href = URL.createObjectURL(await (await request(url, undefined, trace)).blob());
        element("a", { href, download: `${FILE_NAMES[plan.mode]}.${format}` }).click();
        setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
      } catch (error) {
        failure.append(errorNote(error, save));
        failure.firstElementChild?.prepend(`The ${name} file was not saved. `);
      }
    };
    return element("button", { onclick: save, title: `Download ${name}` }, `⤓ ${name}`);
  });
  return element(
    "div",
    { className: "saving" },
    element("div", { className: "actions" }, ...buttons),
    failure,
  );
}

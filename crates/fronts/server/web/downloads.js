// Saves the result that is on the screen. Nothing is worked out again, so it cannot differ.

import { element } from "../../../io/viewer/web/dom.js";
import { errorNote, request } from "./api.js";
/** @import { Page } from "../../../io/viewer/web/scene.js" */
/** @import { SavedFile } from "./question.js" */

/** @type {Record<string, string>} */
const FILE_NAMES = { reach: "isochrone", trace: "match", fleet: "plan" };
/** The browser has begun to save by then. */
const KEEP_BLOB_MS = 60_000;

/**
 * @param {string} mode
 * @param {SavedFile[]} files
 * @param {Page} page The server puts the map around it.
 */
export function downloads(mode, files, page) {
  const failure = element("div", {});
  /** @type {(format: string, fetchBlob: () => Promise<Blob>) => HTMLElement} */
  const button = (format, fetchBlob) => {
    const name = format === "geojson" ? "GeoJSON" : format.toUpperCase();
    const save = async () => {
      made.focus();
      failure.replaceChildren();
      try {
        const href = URL.createObjectURL(await fetchBlob());
        element("a", { href, download: `${FILE_NAMES[mode] ?? mode}.${format}` }).click();
        setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
      } catch (error) {
        failure.append(errorNote(error, save));
        failure.firstElementChild?.prepend(`The ${name} file was not saved. `);
      }
    };
    const title = `Download ${name}`;
    const made = element("button", { id: `save-${format}`, onclick: save, title, ariaLabel: title });
    made.append(name);
    return made;
  };
  const buttons = files.map(({ format, content }) => {
    const part = typeof content === "string" ? content : new Uint8Array(content);
    return button(format, async () => new Blob([part], { type: "application/octet-stream" }));
  });
  buttons.push(button("html", () => request("page/saved", undefined, { ...page, files: undefined })));
  const actions = element("div", { className: "actions" }, element("span", {}, "Save"), ...buttons);
  return element("div", { className: "saving" }, actions, failure);
}

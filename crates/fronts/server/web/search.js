// A box for a place: it takes coordinates, and completes a name as it is typed.

import { element } from "../../../io/viewer/web/dom.js";
import { sentence } from "../../../io/viewer/web/figures.js";
import { ask } from "./api.js";
import { parseLatLon } from "./plan.js";
/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */
/** @import { Feature } from "../../../io/viewer/web/routes.js" */
/** @import { Place } from "./plan.js" */

/** @typedef {{label: string, kind: string, street_id?: number, notices?: string[]}} Hit */
/** @typedef {{place: Place, remark: string}} Offer */

const OFFERS = "6";
const TYPING_PAUSE_MS = 120;

/**
 * The places that a text may mean, the likeliest first.
 * @param {string} text
 * @param {LonLat} near
 * @param {AbortSignal} [signal]
 * @returns {Promise<Offer[]>}
 */
export async function offersFor(text, near, signal) {
  if (!/\p{L}/u.test(text)) return [];
  const query = new URLSearchParams({ q: text, near: near.join(","), count: OFFERS });
  /** @type {{features: Feature<LonLat, Hit>[]}} */
  const { features } = await ask(`search?${query}`, signal);
  return features.map(({ geometry, properties: { label, kind, street_id, notices } }) => ({
    place: { at: geometry.coordinates, label, street: String(street_id ?? "") },
    remark: notices?.map(sentence).join(" ") || kind,
  }));
}

/**
 * Makes an input a combo box, and gives the list to put after it.
 * @param {HTMLInputElement} input
 * @param {() => LonLat} near
 * @param {(place: Place) => void} take
 */
export function watchSearch(input, near, take) {
  const list = element("ul", { className: "offers", role: "listbox", id: `${input.id}-offers` });
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", autocomplete: "off" });
  input.setAttribute("aria-controls", list.id);
  /** @type {{text: string, offers: Offer[], active: number} | undefined} */
  let open;
  let [latest, timer] = [new AbortController(), 0];

  /** @type {(state: typeof open, remark?: string) => void} */
  const show = (state, remark) => {
    open = state;
    const items = (state?.offers ?? []).map((offer, index) => {
      const [id, ariaSelected] = [`${list.id}-${index}`, String(index === state?.active)];
      const parts = [offer.place.label ?? "", element("small", {}, offer.remark)];
      const onclick = () => take(offer.place);
      return element("li", { role: "option", id, ariaSelected, onclick }, ...parts);
    });
    list.replaceChildren(...items, ...(remark ? [element("li", { role: "status" }, remark)] : []));
    list.hidden = list.childElementCount === 0;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", items[state?.active ?? 0]?.id ?? "");
    items[state?.active ?? 0]?.scrollIntoView({ block: "nearest" });
  };
  const stop = () => {
    clearTimeout(timer);
    latest.abort();
  };
  const search = async () => {
    stop();
    const [{ signal }, text] = [(latest = new AbortController()), input.value];
    try {
      const offers = await offersFor(text, near(), signal);
      const isName = /\p{L}/u.test(text);
      show(
        { text, offers, active: 0 },
        isName && !offers.length ? "Nothing here has that name." : "",
      );
    } catch (error) {
      if (!signal.aborted) show(undefined, sentence(error instanceof Error ? error.message : ""));
    }
  };
  const accept = async () => {
    const at = parseLatLon(input.value);
    if (at) return take({ at });
    if (open?.text !== input.value) await search();
    if (open?.offers.length) take(open.offers[open.active].place);
    else if (list.hidden)
      show(undefined, "Give a name, or latitude and longitude such as 60.17,24.94.");
  };

  input.oninput = () => {
    stop();
    timer = setTimeout(search, TYPING_PAUSE_MS);
  };
  input.onkeydown = (event) => {
    const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    const count = open?.offers.length;
    if (event.isComposing) return;
    if (event.key === "Enter") accept();
    else if (event.key === "Escape") show(undefined);
    else if (step && open && count) show({ ...open, active: (open.active + step + count) % count });
    else return;
    event.preventDefault();
  };
  input.onfocus = () => input.select();
  input.onblur = () => {
    stop();
    show(undefined);
    // Not at once: the row may be losing the focus because it is being replaced.
    const at = input.value !== input.defaultValue && parseLatLon(input.value);
    if (at) setTimeout(() => input.isConnected && take({ at }));
  };
  // Or the box would lose the focus, and close the list, before the click.
  list.onmousedown = (event) => event.preventDefault();
  show(undefined);
  return list;
}

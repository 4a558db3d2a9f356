// A box for a place. It offers names as they are typed, and hands on what is typed or chosen.

import { element } from "../../../io/viewer/web/dom.js";
import { sentence } from "../../../io/viewer/web/figures.js";
import { mayPass, messageOf } from "./api.js";
/** @import { Name, Offer, Position } from "./lookups.js" */
/** @import { Place } from "./state.js" */

/** @typedef {(text: string, signal: AbortSignal) => Promise<Name | Position>} Search */

const TYPING_PAUSE_MS = 120;

/**
 * Whether a name only goes on from what has been typed, so that nothing of that is in doubt.
 * @param {string} label
 * @param {string} text
 */
function completes(label, text) {
  const [words, typed] = [label, text].map((it) => {
    return [...(it.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])];
  });
  const isBegun = (/** @type {string} */ start) =>
    words.some((word) => (/\d/.test(start) ? word === start : word.startsWith(start)));
  return typed.length > 0 && typed.every(isBegun);
}

/**
 * Makes an input a combo box, and gives what to put after it. The input's default value is the
 * text of the place that is in force.
 * @param {HTMLInputElement} input
 * @param {Search} search
 * @param {(place: Place | undefined, isLeaving: boolean) => void} take
 */
export function watchSearch(input, search, take) {
  const id = `${input.id}-offers`;
  const list = element("ul", { role: "listbox", id, ariaLabel: "Places" });
  const remark = element("p", { role: "status" });
  const popup = element("div", { className: "offers" }, list, remark);
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", autocomplete: "off" });
  Object.assign(input, { enterKeyHint: "search", spellcheck: false });
  input.setAttribute("aria-controls", id);
  /** @type {Offer[]} */
  let offers = [];
  /** The offer that Enter takes. One that is in doubt has to be reached by the arrow keys. */
  let active = -1;
  let isChosen = false;
  let [latest, timer] = [new AbortController(), 0];

  /** @type {(found: Offer[], chosen?: number, text?: string) => void} */
  const show = (found, chosen = -1, text = "") => {
    [offers, active, remark.textContent] = [found, chosen, text];
    const items = offers.map((offer, index) => {
      const aside = offer.doubt
        ? element("small", { className: "doubt" }, sentence(offer.doubt))
        : element("small", {}, offer.kind);
      const [ariaSelected, onclick] = [String(index === active), () => commit(offer, false)];
      return element("li", { role: "option", id: `${id}-${index}`, ariaSelected, onclick }, offer.label, aside);
    });
    list.replaceChildren(...items);
    [list.hidden, popup.hidden] = [!items.length, !items.length && !text];
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", items[active]?.id ?? "");
    // On a phone the list would begin below the screen.
    items[isChosen ? active : Math.min(2, items.length - 1)]?.scrollIntoView({ block: "nearest" });
  };
  const stop = () => {
    clearTimeout(timer);
    latest.abort();
  };
  const suggest = async () => {
    const { signal } = (latest = new AbortController());
    try {
      const meaning = await search(input.value, signal);
      if (signal.aborted) return;
      if (meaning.at) return show([]);
      const fits = meaning.offers.map(({ label }) => completes(label, input.value));
      const found = meaning.offers.map((it, index) => (fits[index] ? { ...it, doubt: "" } : it));
      show(found, fits[0] ? 0 : -1, found.length ? "" : "Nothing here has that name.");
    } catch (error) {
      // Coordinates are wrong until they are typed to the end.
      if (!signal.aborted) show([], -1, mayPass(error) ? messageOf(error) : "");
    }
  };
  /** @type {(offer: Offer | undefined, isLeaving: boolean) => void} */
  const commit = (offer, isLeaving) => {
    const text = input.value.trim();
    const isChanged = Boolean(offer) || input.value !== input.defaultValue;
    stop();
    show([]);
    input.defaultValue = input.value;
    if (isChanged) take(offer ?? (text ? { text } : undefined), isLeaving);
  };

  input.oninput = () => {
    stop();
    isChosen = false;
    show(input.value.trim() ? offers : []);
    if (input.value.trim()) timer = setTimeout(suggest, TYPING_PAUSE_MS);
  };
  input.onkeydown = (event) => {
    const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    if (event.isComposing) return;
    if (event.key === "Enter") commit(offers[active], false);
    else if (event.key === "Escape") {
      if (popup.hidden) input.value = input.defaultValue;
      stop();
      show([]);
    } else if (step && offers.length) {
      isChosen = true;
      show(offers, (Math.max(active, -step) + step + offers.length) % offers.length);
    } else return;
    event.preventDefault();
  };
  input.onfocus = () => input.select();
  // A box keeps the focus of its page while the user is in another window.
  input.onblur = () => document.activeElement !== input && commit(isChosen ? offers[active] : undefined, true);
  // Or the box would lose the focus, and close the list, before the click.
  popup.onmousedown = (event) => event.preventDefault();
  show([]);
  return popup;
}

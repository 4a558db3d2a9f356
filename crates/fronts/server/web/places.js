// The start, vias and goal, or a trip's stops: as pins on the map and as rows of the panel.

import { element, signButton } from "../../../io/viewer/web/dom.js";
import { sentence } from "../../../io/viewer/web/figures.js";
import { apart, nearestCopy, project } from "../../../io/viewer/web/geometry.js";
import { watchSearch } from "./search.js";
import { latLonText, placeAt } from "./state.js";
/** @import { LonLat } from "../../../io/viewer/web/geometry.js" */
/** @import { Pin } from "../../../io/viewer/web/pins.js" */
/** @import { Lookup } from "./lookups.js" */
/** @import { Search } from "./search.js" */
/** @import { Place, State } from "./state.js" */

/** @typedef {Lookup & {road?: string, order?: number}} Known With what the result says of it. */
/** @typedef {(index: number, place: Place | undefined) => void} SetPlace */

/**
 * The places with one changed, gone or added after the last.
 * @param {State} state
 * @param {number} index
 * @param {Place | undefined} place
 */
export function withPlace({ mode, places }, index, place) {
  if (!place) return places.length > 2 ? places.toSpliced(index, 1) : places.toSpliced(index, 1, place);
  if (index < places.length || mode === "trip") return places.toSpliced(index, 1, place);
  // A via goes between the two places that it takes least out of their way.
  const point = place.at && project(place.at);
  const stops = places.flatMap((it) => (it?.at && point ? [nearestCopy(project(it.at), point)] : []));
  if (!point || stops.length < places.length) return places.toSpliced(-1, 0, place);
  const detours = stops.slice(1).map((to, leg) => {
    return apart(stops[leg], point) + apart(point, to) - apart(stops[leg], to);
  });
  return places.toSpliced(detours.indexOf(Math.min(...detours)) + 1, 0, place);
}

/**
 * How a place is marked. A trip's stop bears its turn, once that is known.
 * @param {State} state
 * @param {number} index
 * @param {number | undefined} order
 */
function markOf({ mode, places, arrive }, index, order) {
  const goal = { role: "goal", sign: "B", title: "Goal" };
  if (index === places.length) {
    return { role: "via", sign: "+", title: mode === "trip" ? "Another stop" : "Via" };
  }
  if (mode === "fleet") return { role: "depot", sign: "⌂", title: "Depot" };
  if (mode === "reach" && arrive) return goal;
  if (index === 0) return { role: "start", sign: mode === "trip" ? "0" : "A", title: "Start" };
  if (mode === "trip") {
    const [role, sign] = order === -1 ? ["fault", "!"] : ["via", `${order ?? ""}`];
    return { role, sign, title: `Place ${index + 1}` };
  }
  return index === places.length - 1 ? goal : { role: "via", sign: `${index}`, title: `Via ${index}` };
}

/**
 * A place that is off the map has none, or the view would leave the map for it.
 * @param {State} state
 * @param {Known[]} known
 * @param {SetPlace} setPlace
 * @returns {Pin[]}
 */
export function pinsOf(state, known, setPlace) {
  return state.places.flatMap((place, index) => {
    /** @param {LonLat} at */
    const onDrop = (at) => setPlace(index, placeAt(at));
    const mark = markOf(state, index, known[index]?.order);
    return place?.at && !known[index]?.problem ? [{ place: place.at, onDrop, ...mark }] : [];
  });
}

/** @param {Place | undefined} place */
function textOf(place) {
  return place?.label ?? (place?.at ? latLonText(place.at) : (place?.text ?? ""));
}

/** A row lasts from one state to the next, and so do the focus and the typing in it. */
class PlaceRow {
  #badge = element("span", { ariaHidden: "true" });
  #address = element("small", {});
  #note = element("div", { className: "note", role: "status" });
  #remove;
  /** @type {(place: Place | undefined, isLeaving: boolean) => void} */
  #take;

  /**
   * @param {number} index
   * @param {Search} search
   * @param {(place: Place | undefined, isLeaving: boolean) => void} take
   */
  constructor(index, search, take) {
    this.input = element("input", { id: `place-${index}` });
    [this.#take, this.#note.id] = [take, `note-${index}`];
    this.input.setAttribute("aria-describedby", this.#note.id);
    this.#remove = signButton("×", "", () => take(undefined, false));
    const box = element("label", {}, this.input, this.#address);
    const offers = watchSearch(this.input, search, take);
    this.node = element("li", {}, this.#badge, box, this.#remove, offers, this.#note);
  }

  /**
   * @param {Place | undefined} place
   * @param {ReturnType<typeof markOf>} mark
   * @param {Known | undefined} known
   */
  show(place, { role, sign, title }, known) {
    const { input } = this;
    const isTyping = document.activeElement === input && input.value !== input.defaultValue;
    if (!isTyping && input.value !== textOf(place)) {
      input.value = textOf(place);
      if (document.activeElement === input) input.setSelectionRange(0, input.value.length, "backward");
    }
    input.defaultValue = textOf(place);
    Object.assign(input, { ariaLabel: title, placeholder: `${title}: search or click` });
    input.ariaInvalid = String(Boolean(known?.problem));
    Object.assign(this.#badge, { className: `pin ${role}`, textContent: sign });
    this.#address.textContent = (!place?.label && (known?.address ?? known?.road)) || "";
    this.#remove.title = this.#remove.ariaLabel = `Remove ${title.toLowerCase()}`;
    this.#remove.style.visibility = place ? "" : "hidden";
    const others = (known?.instead ?? []).map((other) => {
      const onclick = () => this.#take(other, false);
      return element("button", { className: "link", onclick }, textOf(other));
    });
    const note = known?.problem ?? (place?.doubt ? sentence(place.doubt) : "");
    // Made anew, it would be read out again and lose the focus.
    if (this.#note.textContent === note + others.map((it) => it.textContent).join("")) return;
    this.#note.replaceChildren(...(note ? [note] : []), ...others);
    if (known?.problem) this.#note.scrollIntoView({ block: "nearest" });
  }
}

export class PlaceRows {
  /** @type {PlaceRow[]} */
  #rows = [];
  #list;
  #search;
  #setPlace;

  /**
   * @param {HTMLElement} list
   * @param {Search} search
   * @param {SetPlace} setPlace
   */
  constructor(list, search, setPlace) {
    this.#list = list;
    this.#search = search;
    this.#setPlace = setPlace;
  }

  /**
   * @param {State} state
   * @param {Known[]} known
   * @param {boolean} isAdding Whether to end with a row for one more place.
   */
  show(state, known, isAdding) {
    const count = state.places.length + Number(isAdding);
    for (const { node } of this.#rows.splice(count)) node.remove();
    for (let index = 0; index < count; index++) {
      const row = (this.#rows[index] ??= this.#add(index));
      row.show(state.places[index], markOf(state, index, known[index]?.order), known[index]);
    }
  }

  /**
   * Focuses the first empty box, or else that of a place. On a touch screen, that would put a
   * keyboard over the map.
   */
  focus(index = 0) {
    const inputs = this.#rows.map((row) => row.input);
    const next = inputs.find((input) => !input.value);
    if (!matchMedia("(pointer: coarse)").matches) (next ?? inputs[index] ?? inputs.at(-1))?.focus();
    else inputs.forEach((input) => input.blur());
  }

  /** @param {number} index */
  #add(index) {
    const row = new PlaceRow(index, this.#search, (place, isLeaving) => {
      this.#setPlace(index, place);
      if (!isLeaving) this.focus(index);
    });
    this.#list.append(row.node);
    return row;
  }
}

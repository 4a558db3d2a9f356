// Makes and finds elements. Text is only ever added as text, so a road's name cannot be markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A button that shows only a sign.
 * @param {string} sign
 * @param {string} title
 * @param {() => void} onclick
 */
export function signButton(sign, title, onclick) {
  return element("button", { className: "sign", title, ariaLabel: title, onclick }, sign);
}

/**
 * Replaces an element's children. The keyboard keeps its place if the new ones have the same id.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function refill(parent, children) {
  const id = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  parent.replaceChildren(...children);
  if (id) document.getElementById(id)?.focus();
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Clears a canvas and sizes it for the screen's density. The pen draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number, density: number}} size
 */
export function freshPen(canvas, { width, height, density }) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw the map");
  const [across, down] = [width, height].map((size) => Math.ceil(size * density) || 1);
  // Setting the size clears it too. Chromium would print what `clearRect` clears as white.
  Object.assign(canvas, { width: across, height: down });
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

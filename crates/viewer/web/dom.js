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

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Clears a canvas and sizes it for the screen's density. The pen draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function freshPen(canvas, width, height) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw the map");
  const [across, down] = [width, height].map((size) => Math.ceil(size * devicePixelRatio) || 1);
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width + 1, height + 1);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

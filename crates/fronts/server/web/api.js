// Requests to the server. The URLs are relative, so the page also works under a proxy's prefix.

import { element } from "../../../io/viewer/web/dom.js";
import { plainSentence } from "../../../io/viewer/web/figures.js";

/** A request may rightly take long. After this, a server that works must at least tell its health. */
const PATIENCE_MS = 4000;
const LONGEST_WAIT_MS = 300_000;
/** A browser has six connections to a server, and the tiles must leave some. */
const TILES_AT_ONCE = 3;

/** A failure that may pass. */
class NoAnswer extends Error {}

/** @type {Promise<boolean> | undefined} */
let pulse;

function isAlive() {
  return (pulse ??= fetch("health", { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then(Boolean, () => false)
    .finally(() => (pulse = undefined)));
}

/** @param {Response} response */
async function failureOf(response) {
  const { status } = response;
  if (status === 413) return new Error("that is more than this server takes at once");
  const { message, error } = await response.json().catch(() => ({}));
  const Failure = status >= 500 || status === 429 ? NoAnswer : Error;
  return new Failure(message ?? error ?? `the server answered with status ${status}`);
}

/**
 * Fails with the server's own reason, or if that has stopped.
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @param {Blob | object} [content] A file, or what to send as JSON.
 */
export async function request(url, signal, content) {
  const [body, type] =
    content instanceof Blob ? [content, "octet-stream"] : [JSON.stringify(content), "json"];
  const post = content && { method: "POST", body, headers: { "Content-Type": `application/${type}` } };
  const [hung, start] = [new AbortController(), performance.now()];
  const watch = setInterval(async () => {
    if (!(await isAlive()) || performance.now() - start > LONGEST_WAIT_MS) hung.abort();
  }, PATIENCE_MS);
  /** @type {(cause: unknown) => never} */
  const noAnswer = (cause) => {
    throw new NoAnswer("the server does not answer; see that it is running", { cause });
  };
  try {
    const either = AbortSignal.any(signal ? [signal, hung.signal] : [hung.signal]);
    const response = await fetch(url, { signal: either, ...post }).catch(noAnswer);
    if (!response.ok) throw await failureOf(response);
    return await response.blob().catch(noAnswer);
  } finally {
    clearInterval(watch);
  }
}

/**
 * @template Reply
 * @param {Parameters<typeof request>} parts
 * @returns {Promise<Reply>}
 */
export async function ask(...parts) {
  return JSON.parse(await (await request(...parts)).text());
}

/** @type {Promise<unknown>[]} */
const tileQueues = Array.from({ length: TILES_AT_ONCE }, () => Promise.resolve());

/** @type {import("../../../io/viewer/web/tiles.js").TileSource} */
export const askForTile = (key, signal) => {
  const tile = Promise.resolve(tileQueues.shift()).then(() => ask(`roads/${key}`, signal));
  tileQueues.push(tile.catch(() => undefined));
  return tile;
};

/**
 * A URL with those of some options that are set.
 * @param {string} path
 * @param {Record<string, string | false | undefined>} options
 */
export function urlWith(path, options) {
  const given = Object.entries(options).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `${path}?${new URLSearchParams(given)}`;
}

/** @param {unknown} error */
export function mayPass(error) {
  return error instanceof NoAnswer;
}

/** @param {unknown} error */
export function messageOf(error) {
  return plainSentence(error instanceof Error ? error.message : String(error));
}

/**
 * @param {unknown} error
 * @param {() => void} [retry] Is offered if that may help.
 */
export function errorNote(error, retry) {
  const note = element("p", { className: "error", role: "alert" }, messageOf(error));
  if (retry && mayPass(error)) {
    note.append(" ", element("button", { className: "link", onclick: retry }, "Try again"));
  }
  return note;
}

// Calls to the server. A question is asked once. A change is sent until it is answered, and has its effect once.

import { platform } from "./platform.js";
import { newKey } from "./storage.js";
import { lingeringToast, sayWhy } from "./toast.js";

/** In milliseconds. The server remembers a change for an hour, so after that it could be made twice. */
const KEEP_SENDING_FOR = 50 * 60_000;
/** In seconds. */
const BRIEF_WAIT = 10;
const STILL_SENDING = "The tavern is not answering. This page will keep trying, so there is no need to do that again.";
const NEVER_ANSWERED = "The tavern never said whether that happened. Look before you try it again.";

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {(string | undefined)[]} [keys]
 * @property {string} [password]
 * @property {number} [patience] milliseconds to wait for an answer
 * @property {string} [idempotencyKey]
 * @property {AbortSignal} [signal] for when the answer is no longer wanted
 */

export class Refused extends Error {
  /**
   * @param {string} code @param {string} message
   * @param {number} status 0 if there was no answer
   * @param {number} wait seconds after which the server would take it, if it says
   */
  constructor(code, message, status = 0, wait = Number.POSITIVE_INFINITY) {
    super(message);
    this.code = code;
    this.status = status;
    this.wait = wait;
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** @param {string} method @param {string} path @param {Options} options @returns {Promise<any>} JSON or text */
export async function ask(method, path, { body, keys = [], password, patience = 20_000, idempotencyKey, signal } = {}) {
  const isJson = body && !(body instanceof Blob);
  const [key, ...otherKeys] = keys.filter(Boolean);
  const headers = {
    ...(isJson && { "Content-Type": "application/json" }),
    ...(key && { Authorization: `Bearer ${key}` }),
    ...(otherKeys.length > 0 && { "X-Other-Keys": otherKeys.join(" ") }),
    ...(password && { "X-Password": encodeURIComponent(password) }),
    ...(idempotencyKey && { "Idempotency-Key": idempotencyKey }),
  };
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  signal?.addEventListener("abort", () => giveUp.abort());
  let response;
  let answer;
  try {
    const sent = isJson ? JSON.stringify(body) : body;
    response = await platform.fetch(path, { method, headers, body: sent, signal: giveUp.signal });
    const isData = response.status !== 204 && response.headers.get("Content-Type")?.includes("json");
    answer = await (isData ? response.json() : response.text());
  } catch {
    throw new Refused("offline", "The tavern cannot be reached just now. Try again in a moment.");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  const { status } = response;
  const wait = Number(response.headers.get("Retry-After") ?? Number.POSITIVE_INFINITY);
  throw new Refused(answer.code ?? "offline", answer.message ?? `The tavern did not answer (${status}).`, status, wait);
}

/**
 * Whether a change may have been made in spite of this.
 * @param {Refused} refusal @param {boolean} isRepeat an earlier try had no answer
 */
function leavesDoubt({ code, status, wait }, isRepeat) {
  if (code === "unavailable") return true;
  if (code === "offline") return isRepeat || status === 0 || status >= 500;
  // The limit on requests, which soon passes, refuses before the server has looked for the earlier try.
  return isRepeat && wait <= BRIEF_WAIT;
}

/**
 * Make a change.
 * @param {string} method @param {string} path
 * @param {Options & {unasked?: boolean}} options one that is `unasked` is the page's own, and is never spoken of
 */
export async function send(method, path, { patience = 2000, unasked = false, ...options } = {}) {
  const idempotencyKey = newKey();
  const deadline = Date.now() + KEEP_SENDING_FOR;
  /** @type {Text | undefined} */
  let notice;
  try {
    for (let tries = 0; Date.now() < deadline; tries++) {
      const slower = 2 ** Math.min(tries, 3);
      try {
        return await ask(method, path, { ...options, idempotencyKey, patience: patience * slower });
      } catch (error) {
        if (!(error instanceof Refused && leavesDoubt(error, tries > 0))) throw error;
        // A fault in the server itself will not pass.
        if (error.status === 500 && tries > 1) break;
      }
      if (tries > 1 && !unasked && !notice?.isConnected) notice = lingeringToast(STILL_SENDING);
      await pause(250 * slower);
    }
  } finally {
    notice?.remove();
  }
  throw new Refused("offline", NEVER_ANSWERED);
}

/**
 * What the server is and can do. No page can be drawn without it, so it is asked for until it comes.
 * @returns {Promise<TavernView>}
 */
export async function describeTavern() {
  for (;;) {
    const tavern = await orSayWhy(ask("GET", "/api/tavern"));
    if (tavern) return tavern;
    await pause(2000);
  }
}

/**
 * Wait for some work, and show its refusal in words.
 * @template T @param {Promise<T>} work
 */
export async function orSayWhy(work) {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    sayWhy(error.message);
    return null;
  }
}

/**
 * Wait for some work that the player never asked for, and so need not hear about.
 * @template T @param {Promise<T>} work
 */
export const quietly = (work) =>
  work.catch((error) => {
    if (error instanceof Refused) return null;
    throw error;
  });

/** @typedef {(work: () => Promise<unknown>) => () => unknown} OneAtATime Makes a second tap do nothing. */

/** @returns {OneAtATime} */
export function oneAtATime() {
  let isBusy = false;
  return (work) => async () => {
    if (isBusy) return;
    isBusy = true;
    await work().finally(() => {
      isBusy = false;
    });
  };
}

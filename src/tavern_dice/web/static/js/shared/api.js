import { pocket } from "./places.js";
import { sayWhy } from "./toast.js";

/** Milliseconds to wait for each try. */
const PATIENCE = [2000, 4000, 8000];

export class Refused extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: object, key?: string, headers?: Record<string, string>, patience?: number}} options
 * @returns {Promise<any>} JSON or text, as the server answers
 */
export async function call(method, path, { body, key, headers = {}, patience = 20_000 } = {}) {
  const isJson = body && !(body instanceof Blob);
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  let response;
  let answer;
  try {
    response = await (pocket?.fetch ?? fetch)(path, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      signal: giveUp.signal,
      headers: {
        ...(isJson && { "Content-Type": "application/json" }),
        ...(key && { Authorization: `Bearer ${key}` }),
        ...headers,
      },
    });
    const isData = response.status !== 204 && response.headers.get("Content-Type")?.includes("json");
    answer = await (isData ? response.json() : response.text());
  } catch {
    throw new Refused("offline", "The tavern cannot be reached just now. Try again in a moment.");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  throw new Refused(answer.code ?? "offline", answer.message ?? `The tavern did not answer (${response.status}).`);
}

/**
 * Post something that the server takes only once however often it is sent, and so is sent again if no answer comes.
 * If a later try is stale, an earlier one may have landed, and the answer is null.
 * @param {string} path @param {object} body @param {string} [key]
 */
export async function insist(path, body, key) {
  for (const [tries, patience] of PATIENCE.entries()) {
    const pause = new Promise((done) => setTimeout(done, patience / 4));
    try {
      return await call("POST", path, { body, key, patience });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.code === "stale" && tries) return null;
      if (error.code !== "offline" || tries === PATIENCE.length - 1) throw error;
      await pause;
    }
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

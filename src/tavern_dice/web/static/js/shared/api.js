import { toast } from "./toast.js";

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
 * @param {{body?: object, key?: string, headers?: Record<string, string>}} options
 * @returns {Promise<any>} JSON or text, as the server answers
 */
export async function call(method, path, { body, key, headers = {} } = {}) {
  const isJson = body && !(body instanceof Blob);
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      signal: AbortSignal.timeout?.(20_000),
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
  }
  if (response.ok) return answer;
  throw new Refused(answer.code ?? "offline", answer.message ?? `The tavern did not answer (${response.status}).`);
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
    toast(error.message);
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

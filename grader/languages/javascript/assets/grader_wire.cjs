// Reads and writes values in the words of grader/languages/call/value.hpp.

"use strict";

const MOST_ITEMS = 100_000;
const DEEPEST = 20;

/**
 * Classes by their prototypes, and by the objects that were made of them, as two may share one.
 * An object of one is kept, and is sent as its place among those held.
 * @type {Map<unknown, any>}
 */
const ownClasses = new Map();
/** @type {unknown[]} */
const held = [];

/** @type {(words: Iterator<string>, wantsMaps?: boolean) => any} */
function read(words, wantsMaps) {
  const word = words.next().value;
  const [kind, rest] = [word[0], word.slice(1)];
  if ("ltem".includes(kind)) {
    const items = Array.from({ length: Number(rest) }, () => read(words, wantsMaps));
    if (kind === "m") {
      return wantsMaps ? new Map(items) : Object.fromEntries(items);
    }
    return kind === "e" ? new Set(items) : items;
  }
  if (kind === "s") {
    return Buffer.from(rest, "hex").toString();
  }
  if (kind === "o") {
    return held[parseInt(Buffer.from(rest, "hex").toString())];
  }
  if (kind === "i" || kind === "r") {
    return Number(rest.replace("inf", "Infinity"));
  }
  return kind === "b" ? rest === "1" : null;
}

/** @type {(value: any, depth?: number) => string} */
function written(value, depth = 0) {
  /** @type {(kind: string, items: unknown[]) => string} */
  const collection = (kind, items) =>
    `${kind}${items.length} ${items.map((item) => written(item, depth + 1)).join("")}`;
  if (value === null || value === undefined) {
    return "n ";
  }
  if (typeof value === "boolean") {
    return `b${Number(value)} `;
  }
  if (typeof value === "bigint" || Number.isSafeInteger(value)) {
    return `i${value} `;
  }
  if (typeof value === "number") {
    return `r${String(value).replace("Infinity", "inf").toLowerCase()} `;
  }
  if (typeof value === "string") {
    return `s${Buffer.from(value).toString("hex")} `;
  }
  const kind = ownClasses.get(value) ?? ownClasses.get(Object.getPrototypeOf(value));
  if (kind) {
    const place = held.includes(value) ? held.indexOf(value) : held.push(value) - 1;
    return `o${Buffer.from(`${place} ${kind.name}`).toString("hex")} `;
  }
  if (depth < DEEPEST && value[Symbol.iterator]) {
    const items = [];
    for (const item of value) {
      if (items.push(item) > MOST_ITEMS && !Array.isArray(value)) {
        break;
      }
    }
    return collection(value instanceof Map ? "m" : value instanceof Set ? "e" : "l", items);
  }
  if (depth < DEEPEST && [Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    /** @param {string} key An object turns a number into text. */
    const meant = (key) => (/^(0|-?[1-9]\d*)$/.test(key) ? Number(key) : key);
    return collection(
      "m",
      Object.entries(value).map(([key, item]) => [meant(key), item]),
    );
  }
  return `o${Buffer.from(`a ${value.constructor?.name}`).toString("hex")} `;
}

module.exports = { ownClasses, read, written };

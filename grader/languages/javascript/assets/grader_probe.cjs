// Reads and sets a program's variables, at the places where probe.cpp has rewritten it to look.
// The orders and events are those of grader/program/probe/signals.hpp.

"use strict";

const fs = require("node:fs");

const input = require("./grader_input.cjs");

/** @typedef {(code: string) => any} Scope Runs code at some place in the program. */
/** @typedef {{get: () => unknown, set: (value: unknown) => void}} Place */

/** @type {{slots: [string, string | null][], calls: Record<string, string>}} */
const PLAN = JSON.parse(fs.readFileSync(`${__dirname}/grader_plan.json`, "utf8"));
const HOLDERS = `[${PLAN.slots.map(([name]) => `[${name}, (graderValue) => ${name === "this" ? "" : `${name} =`} graderValue]`)}]`;
const ORDER_FILE = fs.openSync("../grader-order", "r");
const MOST_EVENTS = 4000;
const { exit } = process;

const room = Buffer.alloc(4096);
/** @type {Scope[]} The first that saw the slots, and the latest. */
const scopes = [];
/** @type {string | undefined} */
let last;
let events = 0;
let holding = false;
let wasSet = false;
let silent = order()[0] === "c";

function order() {
  return room.toString("utf8", 0, fs.readSync(ORDER_FILE, room, 0, room.length, 0)).split("\t");
}

/** @param {string[]} parts */
function tell(...parts) {
  if (!silent && ++events <= MOST_EVENTS) {
    fs.writeSync(3, `${parts.join("\t")}\n`);
  }
}

/** @param {unknown} value */
function encode(value) {
  if (value === null || value === undefined) {
    return "n";
  }
  if (typeof value === "boolean" || Number.isInteger(value)) {
    return `${typeof value === "boolean" ? "b" : "i"}${Number(value)}`;
  }
  const text = typeof value === "object" ? "object" : String(value);
  return `s${text.slice(0, 100).replace(/[\t\n]/g, " ")}`;
}

/** @param {string} text */
function decode(text) {
  if (text[0] === "i" || text[0] === "b") {
    return text[0] === "i" ? Number(text.slice(1)) : text === "b1";
  }
  return text === "n" ? null : text.slice(1);
}

/** @type {(holder: any, key: string) => Place} */
function placeIn(holder, key) {
  return holder instanceof Map
    ? { get: () => holder.get(key), set: (value) => holder.set(key, value) }
    : { get: () => holder[key], set: (value) => (holder[key] = value) };
}

/**
 * An object that stands for one thing is known by its first property that is not its name.
 * @param {Place} place
 */
function innermost(place) {
  const value = place.get();
  const keys = typeof value === "object" && !Array.isArray(value) ? Object.keys(value ?? {}) : [];
  const key = keys.find((one) => !/name/i.test(one));
  return key === undefined ? place : placeIn(value, key);
}

/**
 * Nothing unless every slot can be seen from there, and has a value.
 * @param {Scope | undefined} scope
 */
function placesIn(scope) {
  try {
    /** @type {[unknown, Place["set"]][]} */
    const holders = scope?.(HOLDERS);
    const places = holders.map(([value, set], index) => {
      const key = PLAN.slots[index][1];
      return innermost(key === null ? { get: () => value, set } : placeIn(value, key));
    });
    return places.length > 0 && places.every((one) => one.get() !== undefined) ? places : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Scope} [scope] If it cannot see the slots, the last that could is used. */
function look(scope) {
  let places = placesIn(scope);
  if (scope && places) {
    scopes[Math.min(scopes.length, 1)] = scope;
  }
  places ??= placesIn(scopes.at(-1));
  if (!places || silent) {
    return;
  }
  const [mode, , ...wanted] = order();
  let values = places.map((place) => encode(place.get())).join("\t");
  holding = mode === "a" && (holding || (last !== undefined && values !== last));
  const once = last === undefined || (mode === "s" && !wasSet);
  wasSet = mode === "s";
  if (wanted.length > 0 && (mode === "h" || mode === "c" || holding || once)) {
    try {
      places.forEach((place, index) => place.set(decode(wanted[index])));
      values = wanted.join("\t");
    } catch {
      // A constant keeps its value.
    }
  }
  if (values !== last) {
    tell("v", "", values);
  }
  last = values;
}

/**
 * In a run that is for calls: makes one for each line that is typed.
 * @returns {never}
 */
function serveCalls() {
  silent = false;
  input.source.readLine = () => "\n";
  while (scopes.length > 0 && input.readLine() !== null) {
    const name = order()[1];
    const scope = [...scopes].reverse().find((one) => one(`typeof ${name}`) === "function");
    events = 0;
    last = undefined;
    look(scope);
    scope?.(PLAN.calls[name]);
  }
  return exit(0);
}

if (silent) {
  // The program runs only until it has made its variables and first asks.
  const answers = ["y\n", "\n", "y\n"];
  input.source.readLine = () => (scopes.length === 0 && answers.pop()) || serveCalls();
  process.once("exit", (status) => status === 0 && silent && serveCalls());
} else {
  input.source.readLine = () => {
    const line = input.readLine();
    look();
    return line;
  };
}

const graderProbe = {
  look,
  /** @param {string} name */
  entered: (name) => tell("e", name),
  /** @type {<Value>(name: string, value: Value) => Value} */
  gives(name, value) {
    tell("r", name, encode(value));
    return value;
  },
};
Object.assign(globalThis, { graderProbe });

// Reads and sets a program's variables, at the places where probe.cpp has rewritten it to look.
// The orders and events are those of grader/program/probe/signals.hpp.

"use strict";

const fs = require("node:fs");

const input = require("./grader_input.cjs");
const { read, written } = require("./grader_wire.cjs");

/** @typedef {(code: string) => any} Scope Runs code at some place in the program. */
/** @typedef {{get: () => unknown, set: (value: unknown) => void}} Place */

/**
 * A slot with a key and no holder is a name, whose value is the collection that holds it.
 * @type {{slots: [string, string | null][], variables: string[], calls: Record<string, string>}}
 */
const PLAN = JSON.parse(fs.readFileSync(`${__dirname}/grader_plan.json`, "utf8"));
const HOLDERS = `[${PLAN.slots.map(([name]) => `[${name}, (graderValue) => ${name === "this" ? "" : `${name} =`} graderValue]`)}]`;
const ORDER_FILE = fs.openSync("../grader-order", "r");
const MOST_EVENTS = 4000;
const MOST_SEARCHES = 1000;
const { exit } = process;

const room = Buffer.alloc(8192);
/** @type {Scope[]} The first that saw the slots, and the latest. */
const scopes = [];
/** @type {string | undefined} */
let last;
/** @type {string[] | undefined} The two collections that share out the names. */
let collections;
let searches = 0;
let events = 0;
let holding = false;
let wasSet = false;
let silent = order().mode === "c";

/** @returns {{mode: string, subprogram: string, wanted: unknown[]}} */
function order() {
  const line = room.toString("utf8", 0, fs.readSync(ORDER_FILE, room, 0, room.length, 0));
  const [subprogram, ...wanted] = read(line.slice(1).split(" ").values());
  return { mode: line[0], subprogram, wanted };
}

/** @type {(kind: string, values: unknown[]) => void} */
function tell(kind, values) {
  if (!silent && ++events <= MOST_EVENTS) {
    fs.writeSync(3, `${kind}${written(values)}\n`);
  }
}

/** @param {unknown} value Anything but a whole number, a boolean or nothing is told as text. */
function plain(value) {
  if (
    value === null ||
    value === undefined ||
    typeof value === "boolean" ||
    Number.isSafeInteger(value)
  ) {
    return value;
  }
  return typeof value === "object" ? "object" : String(value).slice(0, 100);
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

/** @param {any} member */
const nameOf = (member) => String(member?.name ?? member).toLowerCase();

/**
 * The arrays and sets in a variable, or just inside it, each under the code that reaches it.
 * @type {(scope: Scope, code: string, depth: number) => [string, unknown[]][]}
 */
function collectionsIn(scope, code, depth) {
  try {
    const value = scope(code);
    const keys = depth > 0 && typeof value === "object" ? Object.keys(value).slice(0, 20) : [];
    const inner = keys.flatMap((key) =>
      collectionsIn(scope, `${code}[${JSON.stringify(key)}]`, depth - 1),
    );
    return Array.isArray(value) || value instanceof Set ? [[code, [...value]], ...inner] : inner;
  } catch {
    return [];
  }
}

/**
 * A collection of just the slots' names, and the empty one that is made nearest to it.
 * @param {Scope} scope
 */
function findCollections(scope) {
  const names = String(PLAN.slots.map(([, name]) => name).sort());
  const all = PLAN.variables.flatMap((name) => collectionsIn(scope, name, 2));
  const isFull = all.map(([, members]) => String(members.map(nameOf).sort()) === names);
  for (let gap = 1; gap < all.length; gap++) {
    for (const step of [gap, -gap]) {
      const full = isFull.findIndex((one, at) => one && all[at + step]?.[1].length === 0);
      if (full >= 0) {
        return [all[full][0], all[full + step][0]];
      }
    }
  }
  return undefined;
}

/**
 * A name that is on its way from one collection to the other has no value.
 * @type {(scope: Scope, codes: string[], name: string | null) => Place}
 */
function memberPlace(scope, codes, name) {
  const holding = () => codes.filter((code) => [...scope(code)].map(nameOf).includes(`${name}`));
  return {
    get: () => (holding().length === 1 ? holding()[0] : undefined),
    set(code) {
      const [from, to] = [scope(holding()[0]), scope(String(code))];
      const member = [...from].find((one) => nameOf(one) === name);
      if (from instanceof Set && from !== to) {
        from.delete(member);
        to.add(member);
      } else if (from !== to) {
        to.push(...from.splice(from.indexOf(member), 1));
      }
    },
  };
}

/**
 * @param {Scope} scope
 * @returns {Place[]}
 */
function slotPlaces(scope) {
  if (PLAN.slots[0][0] === "") {
    collections ??= ++searches < MOST_SEARCHES ? findCollections(scope) : undefined;
    return PLAN.slots.map(([, name]) => memberPlace(scope, collections ?? [], name));
  }
  /** @type {[unknown, Place["set"]][]} */
  const holders = scope(HOLDERS);
  return holders.map(([value, set], index) => {
    const key = PLAN.slots[index][1];
    return innermost(key === null ? { get: () => value, set } : placeIn(value, key));
  });
}

/**
 * Nothing unless every slot can be seen from there, and has a value.
 * @param {Scope | undefined} scope
 */
function placesIn(scope) {
  try {
    const places = scope ? slotPlaces(scope) : [];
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
  const { mode, wanted } = order();
  /** @type {unknown[]} */
  let values = places.map((place) => plain(place.get()));
  holding = mode === "a" && (holding || (last !== undefined && written(values) !== last));
  const once = last === undefined || (mode === "s" && !wasSet);
  wasSet = mode === "s";
  if (wanted.length > 0 && (mode === "h" || mode === "c" || holding || once)) {
    try {
      places.forEach((place, index) => place.set(wanted[index]));
      values = wanted;
    } catch {
      // A constant keeps its value.
    }
  }
  if (written(values) !== last) {
    tell("v", values);
  }
  last = written(values);
}

/**
 * In a run that is for calls: makes one for each line that is typed.
 * @returns {never}
 */
function serveCalls() {
  silent = false;
  input.source.readLine = () => "\n";
  while (scopes.length > 0 && input.readLine() !== null) {
    const name = order().subprogram;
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
  entered: (name) => tell("e", [name]),
  /** @type {<Value>(name: string, value: Value) => Value} */
  gives(name, value) {
    tell("r", [name, plain(value)]);
    return value;
  },
};
Object.assign(globalThis, { graderProbe });

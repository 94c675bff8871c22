// Makes and uses a program's objects, as grader/languages/call/objects.hpp says. harness.cpp has
// rewritten each file to offer its definitions here. Arguments: FILE...

"use strict";

const fs = require("node:fs");
const { pathToFileURL } = require("node:url");

const clock = require("./grader_clock.cjs");
const input = require("./grader_input.cjs");
const { reportOf } = require("./grader_report.cjs");
const { ownClasses, read, written } = require("./grader_wire.cjs");

const FILES = process.argv.splice(2);
const ANY_NUMBER = 99;
const OF_EVERY_FUNCTION = ["length", "name", "prototype", "arguments", "caller"];
const MAKES_BY_HAND = /^function(?:(?!\bthis\.)[^])*(?:return|=)\s*\{\s*\w/;
const { readLine } = input.source;

/** @type {Map<string, any>} The program's classes and functions. */
const things = new Map();
/** @type {Set<any>} */
const classes = new Set();
/** @type {unknown[]} */
const failures = [];

const harness = {
  /** @type {(names: string[], scope: (code: string) => any) => void} */
  offer(names, scope) {
    for (const name of names.filter((one) => /^[\p{L}$_][\p{L}\d$_]*$/u.test(one))) {
      const thing = scope(`typeof ${name} === "function" && ${name}`);
      if (thing) {
        things.set(name, thing);
      }
      if (
        thing?.prototype &&
        /^class\b|^function\s+\p{Lu}|\bthis\./u.test(thing) &&
        !MAKES_BY_HAND.test(thing)
      ) {
        classes.add(thing);
        ownClasses.set(thing.prototype, ownClasses.get(thing.prototype) ?? thing);
      }
    }
  },
  /** @param {any} error What ended a statement of the top level. */
  failed(error) {
    if (error?.code === "MODULE_NOT_FOUND") {
      failures.push(error);
    }
  },
};

/** @type {(object: any) => any[]} An object, and those that it inherits from. */
const chain = (object) => (object ? [object, ...chain(Object.getPrototypeOf(object))] : []);

/** @type {(kind: any) => any[]} A class and its ancestors, of those that are the program's. */
const lineage = (kind) =>
  [...new Set([kind, ...chain(kind.prototype).map((one) => ownClasses.get(one))])].filter(Boolean);

/** @type {(letters: string, name: string, code: string) => unknown[]} */
function described(letters, name, code) {
  const list = /^(\w+)\s*=>/.exec(code) ?? /\(([^)]*)\)/.exec(code);
  const parameters = (list?.[1] ?? "").split(",").filter((one) => one.trim());
  const fewest = parameters.filter((one) => !/=|\.\.\./.test(one)).length;
  const most = list?.[1].includes("...") ? ANY_NUMBER : parameters.length;
  const names = parameters.map((one) => /\w+/.exec(one)?.[0] ?? "");
  return [letters + (/^_/.test(name) ? "h" : ""), name, names, fewest, most];
}

/** @type {(holder: any, letters: string) => unknown[][]} */
function membersOf(holder, letters) {
  return Object.entries(Object.getOwnPropertyDescriptors(holder)).flatMap(([name, one]) => {
    if (one.get || one.set) {
      const ways = [
        described(`p${letters}`, name, ""),
        described(`w${letters}`, name, `(${name})`),
      ];
      return ways.filter((_, at) => [one.get, one.set][at]);
    }
    const isMethod = typeof one.value === "function" && name !== "constructor";
    return isMethod ? [described(`m${letters}`, name, String(one.value))] : [];
  });
}

/** @param {any} kind */
function classDescribed(kind) {
  const codes = lineage(kind).map(String);
  const own = codes.map((code) =>
    /^class\b/.test(code) ? /\bconstructor\s*\([^]*/.exec(code)?.[0] : code,
  );
  const members = [described("c", "", own.find(Boolean) ?? "")];
  for (const one of lineage(kind)) {
    members.push(...membersOf(one.prototype, ""), ...membersOf(one, "s"));
  }
  // Each object is given these as it is made.
  const given = /(?:this\.|^\s*)(\w+)\s*=\s*(function\s*\w*\s*\([^)]*\)|(?:\([^)]*\)|\w+)\s*=>)/gm;
  for (const [, name, code] of codes.join("\n").matchAll(given)) {
    members.push(described("m", name, code));
  }
  const ancestors = chain(kind.prototype).map(
    (one) => (ownClasses.get(one) ?? one.constructor).name,
  );
  return [kind.name, ancestors.slice(1), members];
}

/**
 * A function such as `makeBox` serves as a class if it gives a plain object that has methods.
 * @type {(name: string, maker: any) => unknown[][]}
 */
function makerDescribed(name, maker) {
  for (const value of /^(make|create|new|build|\p{Lu})/u.test(name) ? [1, 30, "a"] : []) {
    try {
      const made = maker(...Array(maker.length).fill(value));
      const members = Object.getPrototypeOf(made) === Object.prototype ? membersOf(made, "") : [];
      return members.length > 0
        ? [[name, [], [described("c", "", String(maker)), ...members]]]
        : [];
    } catch {
      continue;
    }
  }
  return [];
}

/** @param {any} target */
function fieldsOf(target) {
  const isClass = typeof target === "function";
  const fields = (isClass ? lineage(target).reverse() : [target]).flatMap(Object.entries);
  return new Map(
    fields.filter(
      ([name, value]) =>
        typeof value !== "function" && !(isClass && OF_EVERY_FUNCTION.includes(name)),
    ),
  );
}

/** @type {(request: any[]) => unknown[]} */
function obey([verb, named, name, ...given]) {
  if (verb === "classes") {
    const plain = [...things].filter(([, thing]) => !classes.has(thing));
    const functions = plain.map(([key, thing]) => described("ms", key, String(thing)));
    const makers = plain.flatMap(([key, thing]) => makerDescribed(key, thing));
    const all = [...[...classes].map(classDescribed), ...makers, ["", [], functions]];
    return [all, failures.length > 0 ? reportOf(failures[0]) : ""];
  }
  const target = typeof named === "string" ? things.get(named) : named;
  if (verb === "fields") {
    return [fieldsOf(target)];
  }
  if (verb === "set") {
    target[name] = given[0];
    return [null];
  }
  if (verb === "make") {
    const made = classes.has(target) ? new target(...given) : target(...given);
    ownClasses.set(made, target);
    return [made, ...given];
  }
  const action = target ? target[name] : things.get(name);
  return [typeof action === "function" ? action.apply(target, given) : action, ...given];
}

async function serve() {
  for (const file of FILES.slice(1)) {
    await import(pathToFileURL(file).href).catch((error) => failures.push(error));
  }
  clock.stopTimers();
  input.source.readLine = readLine;
  for (let line = readLine(); line !== null; line = readLine()) {
    try {
      fs.writeFileSync(3, `=${written(obey(read(line.split(" ").values())))}\n`);
    } catch (error) {
      const types = chain(Object(error)).map((one) => one.constructor.name);
      // A value may be missing only because its module is not installed here.
      const cause = error instanceof TypeError ? (failures[0] ?? error) : error;
      fs.writeFileSync(3, `!${written([types, reportOf(cause)])}\n`);
    }
  }
  process.exit(0);
}

Object.assign(globalThis, { graderObjects: harness });
input.source.readLine = () => null;
process.removeAllListeners("uncaughtException").on("uncaughtException", (error) => {
  failures.push(error);
});
process.removeAllListeners("beforeExit").once("beforeExit", serve);

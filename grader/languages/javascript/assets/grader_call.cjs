// Calls one function of a program, whose top level harness.cpp has rewritten to report here.
// Arguments: CLASS FUNCTION (CLASS VARIABLE)...

"use strict";

const fs = require("node:fs");

const clock = require("./grader_clock.cjs");
const input = require("./grader_input.cjs");
const { reportOf } = require("./grader_report.cjs");
const { read, written } = require("./grader_wire.cjs");

const [OWNER, NAME, ...VARIABLES] = process.argv.splice(2);
const WATCHED = "GRADER_WATCH" in process.env;
const MOST_PRINTED = 1 << 20;
const MOST_STOPS_IGNORED = 20;
const { exit } = process;

/** Ends a statement of the top level, or a call, that asks for input or to end the program. */
class Stop extends Error {}
/** The function cannot be reached, which may be no fault of the program's. */
class Unable extends Error {}

let printed = 0;
let stops = 0;
let loading = true;
/** @type {unknown} */
let missingModule;

const harness = {
  wary: process.env.GRADER_WARY === "1",
  /** @type {(code: string) => any} Runs code at the program's top level. */
  scope: () => undefined,
  /** The function's text, if it lies inside other code. */
  nested: "",
  /** @param {any} error What ended a statement of the top level. */
  failed(error) {
    stops = printed = 0;
    missingModule ??= error?.code === "MODULE_NOT_FOUND" ? error : undefined;
  },
};

/** @returns {never} */
function stop() {
  if (++stops > MOST_STOPS_IGNORED) {
    exit(1);
  }
  throw new Stop();
}

/** @type {(kind: string, value?: unknown) => void} */
function reply(kind, value) {
  fs.writeFileSync(3, `${kind}${written(value)}\n`);
}

/** @returns {[unknown, Function]} The object to call it on, and the function. */
function callee() {
  const name = OWNER || NAME;
  const found = harness.scope(`typeof ${name} === "function" && ${name}`);
  if (!OWNER && harness.nested) {
    return [undefined, harness.scope(harness.nested)];
  }
  if (!found) {
    throw new Unable("it cannot be reached from outside the code around it");
  }
  if (!OWNER || Object.hasOwn(found, NAME)) {
    return OWNER ? [found, found[NAME]] : [undefined, found];
  }
  try {
    const object = new found();
    return [object, object[NAME]];
  } catch {
    throw new Unable(`it needs a \`${OWNER}\`, and making one needs more than its name`);
  }
}

/** @param {string} line */
async function call(line) {
  try {
    const [object, action] = callee();
    const words = line.split(" ").values();
    const wantsMaps = /\.(get|has)\(/.test(String(action));
    const [values, settings] = [read(words, wantsMaps), read(words, wantsMaps)];
    for (const [index, value] of settings.entries()) {
      const place = VARIABLES.slice(2 * index, 2 * index + 2).filter(Boolean);
      harness.scope(`(graderValue) => { ${place.join(".")} = graderValue; }`)(value);
    }
    stops = printed = 0;
    clock.startTurn();
    const result = await action.apply(object, values);
    reply(printed > 0 ? "+" : "=", result);
    if (WATCHED) {
      reply("=", values);
    }
  } catch (error) {
    if (error instanceof Stop) {
      reply(".");
    } else if (error instanceof Unable) {
      reply("?", error.message);
    } else if (error instanceof ReferenceError && harness.nested) {
      reply("?", "it needs the code around it");
    } else {
      // A value may be missing only because its module is not installed here.
      reply("!", reportOf(error instanceof TypeError ? (missingModule ?? error) : error));
    }
  }
}

async function callEach() {
  loading = false;
  clock.stopTimers();
  input.source.readLine = () => null;
  const lines = fs.readFileSync(`${__dirname}/calls.txt`, "utf8").split("\n").filter(Boolean);
  fs.writeSync(3, "ready\n");
  for (const line of lines) {
    await call(line);
  }
  exit(0);
}

/** Counts what is printed, and keeps none of it unless the call is watched. */
process.stdout.write = process.stderr.write = (/** @type {string} */ text) => {
  printed += text.length;
  if (WATCHED && !loading) {
    fs.writeFileSync(1, text);
  }
  // `console.log` swallows what its stream throws, so a flood can only end the run.
  return loading && printed > MOST_PRINTED ? exit(1) : true;
};
Object.assign(globalThis, { graderCall: harness });
process.exit = input.source.readLine = stop;
process.removeAllListeners("uncaughtException").on("uncaughtException", harness.failed);
// The calls begin when the top level has ended, or waits for input or a timer.
const idle = process.listeners("beforeExit");
process.removeAllListeners("beforeExit").once("beforeExit", () => {
  idle.forEach((listener) => process.on("beforeExit", listener));
  setImmediate(callEach);
});

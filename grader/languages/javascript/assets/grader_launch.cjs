// Node loads this before the student's program. It reports an uncaught exception on descriptor 3,
// and runs the program's timers and input.

"use strict";

const fs = require("node:fs");

const clock = require("./grader_clock.cjs");
const input = require("./grader_input.cjs");
const { reportOf } = require("./grader_report.cjs");

if (process.env.GRADER_WARM) {
  require("./grader_warm.cjs");
}
fs.rmSync("../grader/starting", { force: true }); // See grader/sandbox/start_token.hpp.

const { exit } = process;
const { setImmediate } = globalThis;

process.on("uncaughtException", (error) => {
  fs.writeSync(3, `\x1ecrash\n${reportOf(error)}`);
  process.removeAllListeners("exit");
  exit(1);
});

// Timers and input are ours, so Node's own loop runs dry whenever the program waits for either. A
// line is then read at one go, and the sandbox sees the turn end as it does in any other language.
process.on("beforeExit", () => {
  const interest = input.interest();
  const step = clock.nextTimer(interest) ?? (interest === "none" ? undefined : input.deliver);
  if (step) {
    setImmediate(step);
  }
});

// Mulberry32, so that every run draws the same numbers.
let seed = 1;
Math.random = () => {
  seed = (seed + 0x6d2b79f5) | 0;
  let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
};

/** A browser's dialog box, which holds its message apart from the answer. */
function prompt(message = "", usual = "") {
  const answer = input.ask(/\S$/.test(message) ? `${message} ` : message);
  return answer === "" ? String(usual) : answer;
}

Object.assign(globalThis, {
  window: globalThis,
  prompt,
  alert: (message = "") => void process.stdout.write(`${message}\n`),
  confirm: (message = "") => /^\s*(y|ok|true|$)/i.test(prompt(message) ?? "no"),
});

// The wrapper is a call harness or a probe.
for (const helper of ["grader_chance.cjs", "grader_wrapper.cjs"]) {
  if (fs.existsSync(`${__dirname}/${helper}`)) {
    require(`${__dirname}/${helper}`);
  }
}

// Replaces Node's timers with ones on a clock that jumps to the next, so that no pause takes time.

"use strict";

const timers = require("node:timers");
const promises = require("node:timers/promises");
const { promisify } = require("node:util");

const SKIPS_PAUSES = process.env.GRADER_SKIP_PAUSES === "1";
// In one turn, as in grader/sandbox/home/settings.h.
const LONGEST_PAUSE = 600_000;
const MOST_PAUSES = 20_000;
const LOOKS_OF_A_BUSY_LOOP = 5000;

/** @type {Set<Timer>} */
const pending = new Set();
let made = 0;
let now = 0;
let turn = { start: 0, pauses: 0, looks: 0 };

class Timer {
  /**
   * @param {() => void} action
   * @param {unknown} delay
   * @param {boolean} repeats
   */
  constructor(action, delay, repeats) {
    this.action = action;
    this.delay = Number(delay) >= 1 ? Number(delay) : 1;
    this.repeats = repeats;
    this.id = ++made;
    this.due = 0;
    this.keepsAlive = true;
    this.refresh();
  }

  refresh() {
    this.due = now + this.delay;
    pending.add(this);
    return this;
  }

  ref() {
    this.keepsAlive = true;
    return this;
  }

  unref() {
    this.keepsAlive = false;
    return this;
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }

  fire() {
    const endless = ++turn.pauses > MOST_PAUSES || this.due - turn.start > LONGEST_PAUSE;
    if (endless || !SKIPS_PAUSES) {
      const length = endless ? Infinity : this.due - now;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, length);
    }
    now = this.due;
    pending.delete(this);
    if (this.repeats) {
      this.refresh();
    }
    this.action();
  }
}

/**
 * Whether a person would see this timer fire before they typed. After a question they type at
 * once. With no question they sit through short pauses, but not through a countdown.
 * @param {Timer} timer
 * @param {"asking" | "listening"} interest
 */
function comesBeforeInput(timer, interest) {
  const waited = timer.due - turn.start;
  return interest === "asking"
    ? timer.due - now <= 50 && waited < 9000
    : timer.delay <= (timer.repeats ? 200 : 3000) && waited < 9000;
}

/**
 * What fires the next timer, unless there is none or input comes first.
 * @param {"asking" | "listening" | "none"} interest
 */
function nextTimer(interest) {
  const all = [...pending];
  if (!all.some((timer) => timer.keepsAlive)) {
    return undefined;
  }
  const first = all.reduce((best, timer) => (timer.due < best.due ? timer : best));
  return interest === "none" || comesBeforeInput(first, interest) ? () => first.fire() : undefined;
}

function startTurn() {
  turn = { start: now, pauses: 0, looks: 0 };
}

/** @param {boolean} repeats */
function starter(repeats) {
  /** @type {(action: (...values: unknown[]) => void, delay?: unknown, ...values: unknown[]) => Timer} */
  return (action, delay, ...values) => {
    // As in a browser, `setTimeout(show(), 500)` is no error: `show` has simply run already.
    return new Timer(() => typeof action === "function" && action(...values), delay, repeats);
  };
}

/** @param {unknown} which */
function clear(which) {
  for (const timer of pending) {
    if (timer.id === Number(which)) {
      pending.delete(timer);
    }
  }
}

/** @type {(delay?: number, value?: unknown) => Promise<unknown>} */
const pause = (delay, value) =>
  new Promise((resolve) => new Timer(() => resolve(value), delay, false));

const replacements = {
  setTimeout: Object.assign(starter(false), { [promisify.custom]: pause }),
  setInterval: starter(true),
  clearTimeout: clear,
  clearInterval: clear,
};
Object.assign(globalThis, replacements);
Object.assign(timers, replacements);
Object.assign(promises, { setTimeout: pause });

// JavaScript has no `sleep`, so beginners watch the time in a loop. Such a loop sees it hurry.
if (SKIPS_PAUSES) {
  const realNow = Date.now;
  let gained = 0;
  Date.now = () => realNow() + (++turn.looks > LOOKS_OF_A_BUSY_LOOP ? ++gained : gained);
  globalThis.Date = new Proxy(Date, {
    construct: (real, values, kind) =>
      Reflect.construct(real, values.length === 0 ? [Date.now()] : values, kind),
  });
}

module.exports = { nextTimer, startTurn, stopTimers: () => pending.clear() };

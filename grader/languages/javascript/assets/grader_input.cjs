// All of a program's input, however it asks. Node's own `readline` reads from a stream that is
// given one line whenever the program has nothing else to do.

"use strict";

const fs = require("node:fs");
const readline = require("node:readline");
const promises = require("node:readline/promises");
const { Readable } = require("node:stream");
const { isatty } = require("node:tty");

const clock = require("./grader_clock.cjs");

const MOST_ASKS_AT_THE_END = 100;
const ON_TERMINAL = isatty(0);

const chunk = Buffer.alloc(1 << 16);
let unread = Buffer.alloc(0);
let asksAtTheEnd = 0;
let asking = false;
let ended = false;
/** @type {Map<readline.Interface, number>} Those open, with how many listeners they began with. */
const interfaces = new Map();

/** The next line, with its end; null when there is no more. */
function readLine() {
  while (!unread.includes("\n")) {
    const size = fs.readSync(0, chunk);
    if (size === 0) {
      break;
    }
    unread = Buffer.concat([unread, chunk.subarray(0, size)]);
  }
  const line = unread.subarray(0, unread.indexOf("\n") + 1 || unread.length);
  unread = unread.subarray(line.length);
  clock.startTurn();
  return line.length === 0 ? null : line.toString();
}

/** A harness or a probe puts its own reader here. */
const source = { readLine };

/**
 * Asks and waits. The answer has no line end.
 * @param {unknown} question
 */
function ask(question) {
  process.stdout.write(String(question));
  const line = source.readLine();
  if (line === null && ++asksAtTheEnd > MOST_ASKS_AT_THE_END) {
    throw new Error("there is no more input");
  }
  return line === null ? null : line.replace(/\r?\n$/, "");
}

class Keyboard extends Readable {
  fd = 0;
  isTTY = ON_TERMINAL || undefined;
  isRaw = false;

  _read() {}

  ref() {}

  unref() {}

  /** @param {boolean} mode */
  setRawMode(mode) {
    this.isRaw = mode;
    return this;
  }
}

const keyboard = new Keyboard();
Object.defineProperty(process, "stdin", { value: keyboard, configurable: true });

/** @param {readline.Interface} lines */
function listenersOf(lines) {
  return lines.listenerCount("line") + lines.listenerCount("close");
}

/**
 * An interface that was never closed, but that nothing listens to, does not keep a program going.
 * @returns {"asking" | "listening" | "none"}
 */
function interest() {
  const pulls = keyboard.listenerCount("readable") > 0;
  if (ended || !(keyboard.readableFlowing || pulls)) {
    return "none";
  }
  if (asking && interfaces.size > 0) {
    return "asking";
  }
  const listens =
    pulls ||
    interfaces.size === 0 ||
    keyboard.listenerCount("data") > interfaces.size ||
    [...interfaces].some(([lines, atFirst]) => listenersOf(lines) > atFirst);
  return listens ? "listening" : "none";
}

function deliver() {
  let text = source.readLine();
  asking = false;
  ended = text === null;
  if (text !== null && keyboard.isRaw) {
    text = text.replace(/\r?\n$/, "") || "\r";
  } else if (text !== null && !ON_TERMINAL && interfaces.size === 0) {
    // A program that reads the stream itself expects a pipe's input in large pieces.
    text += unread.subarray(0, unread.lastIndexOf("\n") + 1);
    unread = unread.subarray(unread.lastIndexOf("\n") + 1);
  }
  keyboard.push(text);
}

/**
 * @param {any} lines
 * @param {string} method
 */
function noticeAsking(lines, method) {
  const real = lines[method];
  /** @param {unknown[]} values */
  const noticing = (...values) => {
    asking = true;
    return real.apply(lines, values);
  };
  lines[method] = Object.setPrototypeOf(noticing, real); // `promisify` looks there.
}

for (const library of /** @type {any[]} */ ([readline, promises])) {
  const create = library.createInterface;
  /** @type {(options: any, output: unknown) => readline.Interface} */
  library.createInterface = (options, output) => {
    const given = options === keyboard ? { input: keyboard, output } : options;
    if (given?.input !== keyboard) {
      return create(options, output);
    }
    // As a terminal, it would echo each key and redraw the line.
    const lines = create({ ...given, terminal: false });
    noticeAsking(lines, "question");
    noticeAsking(lines, "prompt");
    lines.once("close", () => interfaces.delete(lines));
    interfaces.set(lines, listenersOf(lines));
    return lines;
  };
}

module.exports = { ask, deliver, interest, readLine, source };

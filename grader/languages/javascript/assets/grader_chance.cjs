// Gives the rubric's values in place of drawn ones; see grader/program/chance/steer.hpp.

"use strict";

const fs = require("node:fs");

const MOST_STEERED = 500;
const [head, numbers, words] = fs
  .readFileSync("../grader-chance", "utf8")
  .split("\n")
  .map((line) => (line ? line.split("\t") : []));
const { exit } = process;
/** @type {Set<number>} */
const surveyed = new Set();
let numbersGiven = 0;
let wordsGiven = 0;

/** @param {string} drawn */
function word(drawn) {
  const bare = drawn.trimEnd();
  const spelling = bare === bare.toLowerCase() ? 0 : bare === bare.toUpperCase() ? 1 : 2;
  const wanted = words[((wordsGiven * 3) % words.length) + spelling];
  if (bare.length === 1 && wanted.length > 1) {
    return drawn;
  }
  wordsGiven += 1;
  return wanted + drawn.slice(bare.length);
}

/**
 * The entry for a word that stands beside its clue, if only one of them is a single word.
 * @param {unknown} record
 */
function entryOfWord(record) {
  const entries = Object.entries(typeof record === "object" ? (record ?? {}) : {});
  const found = entries.filter(([, part]) => typeof part === "string" && /^\p{L}+$/u.test(part));
  return found.length === 1 ? found[0] : undefined;
}

/**
 * @param {number} site
 * @param {unknown} drawn
 * @param {() => unknown} [sample]
 */
function draw(site, drawn, sample) {
  if (sample && !surveyed.has(site)) {
    surveyed.add(site);
    for (let left = Number(head[0]); left > 0; left -= 1) {
      const value = entryOfWord(sample())?.[1] ?? sample();
      const text = typeof value === "object" ? JSON.stringify(value) : String(value);
      fs.writeSync(3, `s ${site} ${text.trim().slice(0, 80)}\n`);
    }
  }
  fs.writeSync(3, `d ${site}\n`);
  if (numbersGiven + wordsGiven >= MOST_STEERED) {
    return drawn;
  }
  if (typeof drawn === "string" && words.length > 0) {
    return word(drawn);
  }
  if (numbers.length > 0 && (typeof drawn === "number" || /^\d+$/.test(String(drawn)))) {
    const wanted = numbers[numbersGiven++ % numbers.length];
    return typeof drawn === "string" ? wanted : Number(wanted);
  }
  const entry = entryOfWord(drawn);
  if (entry && words.length > 0) {
    const changed = { [entry[0]]: word(entry[1]) };
    return Object.assign(Array.isArray(drawn) ? [] : {}, drawn, changed);
  }
  if (head[1] === "1") {
    fs.writeSync(3, "\x1eunsteered\n");
    exit(0);
  }
  return drawn;
}

Object.assign(globalThis, { graderDraw: draw });

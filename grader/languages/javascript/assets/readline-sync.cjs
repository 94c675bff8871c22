// Stands for the npm package of this name. A key is given as a line.

"use strict";

const input = require("./grader_input.cjs");

/**
 * @typedef {object} Options
 * @property {unknown} [limit] What is accepted: a text, a pattern or a test, or a list of them.
 * @property {string} [limitMessage]
 * @property {string} [defaultInput]
 * @property {string} [prompt]
 * @property {boolean} [caseSensitive]
 * @property {boolean} [keepWhitespace]
 * @property {boolean} [guide]
 * @property {boolean | string} [cancel]
 */

const KEYS = "123456789abcdefghijklmnopqrstuvwxyz";

/** @type {Options} */
const defaults = { prompt: "> ", limitMessage: "Input another, please." };

/**
 * @param {string} answer
 * @param {Options} options
 */
function isAccepted(answer, { limit = [], caseSensitive }) {
  /** @param {unknown} text */
  const folded = (text) => (caseSensitive ? String(text) : String(text).toLowerCase());
  const limits = [limit].flat(Infinity).filter((one) => one !== "");
  /** @param {unknown} one */
  const accepts = (one) => {
    if (one instanceof RegExp) {
      return one.test(answer);
    }
    return typeof one === "function" ? one(answer) : folded(one) === folded(answer);
  };
  return limits.length === 0 || limits.some(accepts);
}

/** @type {(query?: unknown, options?: Options) => string} */
function question(query = "", given = {}) {
  const options = { ...defaults, ...given };
  for (;;) {
    const line = input.ask(query) ?? "";
    const answer = (options.keepWhitespace ? line : line.trim()) || (options.defaultInput ?? "");
    if (isAccepted(answer, options)) {
      return answer;
    }
    console.log(options.limitMessage?.replaceAll("$<lastInput>", answer));
  }
}

/** @type {(parse: (text: string) => number) => (query?: unknown, options?: Options) => number} */
const numberQuestion = (parse) => (query, options) => {
  /** @param {string} text */
  const limit = (text) => !Number.isNaN(parse(text));
  return parse(question(query, { limitMessage: "Input valid number, please.", ...options, limit }));
};

/**
 * The keys of a limit such as "yn" or "$<1-5>".
 * @param {unknown} limit
 */
function keysOf(limit) {
  /** @type {(whole: string, first: string, last: string) => string} */
  const range = (_, first, last) =>
    `0${KEYS}`.slice(`0${KEYS}`.indexOf(first), `0${KEYS}`.indexOf(last) + 1);
  const text = [limit ?? []].flat().join("").toLowerCase();
  return [...text.replace(/\$<(\w)-(\w)>/g, range)];
}

/**
 * A key that is not accepted is ignored in silence.
 * @type {(query?: unknown, options?: Options) => string}
 */
function keyIn(query = "", options = {}) {
  let key = (input.ask(query) ?? "").slice(0, 1);
  while (!isAccepted(key, { limit: keysOf(options.limit) })) {
    key = (input.ask("") ?? "").slice(0, 1);
  }
  return key;
}

/** @type {(query: unknown, guide: string, options: Options) => string} */
const guided = (query, guide, options) =>
  options.guide === false ? String(query) : `${String(query).replace(/\s*:?\s*$/, "")} ${guide}: `;

/** @type {(query?: unknown, options?: Options) => boolean | string} */
function keyInYN(query = "Are you sure?", options = {}) {
  const key = keyIn(guided(query, "[y/n]", options), options);
  return /[yn]/i.test(key) ? key.toLowerCase() === "y" : key;
}

/** @type {(items: unknown[], query?: unknown, options?: Options) => number} */
function keyInSelect(items, query = "Choose one from list", options = {}) {
  const keys = KEYS.slice(0, items.length);
  const cancels = options.cancel !== false;
  const lines = items.map((item, index) => `[${keys[index]}] ${item}`);
  if (cancels) {
    lines.push(`[0] ${typeof options.cancel === "string" ? options.cancel : "CANCEL"}`);
  }
  console.log(`\n${lines.join("\n")}\n`);
  const range = keys.length > 3 ? `${keys[0]}...${keys.at(-1)}` : [...keys].join(", ");
  const guide = `[${range}${cancels ? " / 0" : ""}]`;
  const limit = keys + (cancels ? "0" : "");
  return keys.indexOf(keyIn(guided(query, guide, options), { limit }).toLowerCase());
}

/** @type {(options?: Options) => string} */
const prompt = (options = {}) => question(options.prompt ?? defaults.prompt, options);

// Named one by one, which is how Node learns what `import { ... }` may take.
exports.question = question;
exports.questionInt = numberQuestion((text) => parseInt(text, 10));
exports.questionFloat = numberQuestion(parseFloat);
exports.questionEMail = question;
exports.prompt = prompt;
exports.keyIn = keyIn;
exports.keyInYN = keyInYN;
exports.keyInSelect = keyInSelect;
/** @type {(query?: unknown, options?: Options) => boolean | string} */
exports.keyInYNStrict = (query, options) => keyInYN(query, { ...options, limit: "yn" });
exports.keyInPause = (query = "Continue...") => void input.ask(`${query} (Hit any key)`);
/** @type {(handle: (line: string) => unknown, options?: Options) => void} */
exports.promptLoop = (handle, options) => {
  for (let done = false; !done;) {
    done = Boolean(handle(prompt(options)));
  }
};
/** @param {Options} options */
exports.setDefaultOptions = (options) => Object.assign(defaults, options);

"use strict";

const { inspect } = require("node:util");

const LONGEST_MESSAGE = 1000;

Error.stackTraceLimit = 30;

/**
 * What was thrown, on one line, and then the calls that led to it.
 * @param {unknown} error
 */
function reportOf(error) {
  const isError = error instanceof Error;
  const words = isError ? `${error.name}: ${error.message}` : `Error: ${inspect(error)}`;
  const calls = isError ? (String(error.stack).match(/^ {4}at .*/gm) ?? []) : [];
  const plain = calls.map((call) => call.replace(/file:\/\/(\S+)/, (_, path) => decodeURI(path)));
  return [words.split("\n")[0].slice(0, LONGEST_MESSAGE), ...plain, ""].join("\n");
}

module.exports = { reportOf };

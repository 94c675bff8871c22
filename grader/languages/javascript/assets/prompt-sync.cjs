// Stands for the npm package of this name.

"use strict";

const input = require("./grader_input.cjs");

/**
 * @param {string | {ask?: string, value?: string}} [question]
 * @param {string | {value?: string}} [usual] The answer that Enter alone gives.
 */
function prompt(question = "", usual = undefined) {
  const options = Object(typeof question === "object" ? question : usual);
  const answer = input.ask(typeof question === "object" ? (options.ask ?? "") : question);
  return answer === "" ? (typeof usual === "string" ? usual : (options.value ?? "")) : answer;
}

prompt.hide = prompt;

module.exports = () => prompt;

// Loading this returns only in a copy of the process, which has a run's streams. Node has by then
// read none of the student's code. grader/sandbox/warm/order.hpp describes the exchange.

"use strict";

const { Console } = require("node:console");
const { Writable } = require("node:stream");

// The first `log` is slow, and every run makes one.
new Console(new Writable({ write() {} })).log(0);

const library = { exports: process.exit };
process.dlopen(library, "/warm.so");
const end = library.exports;

const emit = process.emit.bind(process);
Object.assign(process, {
  reallyExit: end,
  /** @type {(event: any, ...values: any[]) => unknown} */
  emit: (event, ...values) => {
    const heard = emit(event, ...values);
    return event === "exit" ? end(Number(process.exitCode ?? 0)) : heard;
  },
});

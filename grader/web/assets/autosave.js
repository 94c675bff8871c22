// Saves each form with `data-autosave` as it is typed in. Every change first goes into the
// browser's storage and stays there until the server has it, so it outlives the page and the desk.
// With each field goes `was_NAME`, its last saved value, so that the server can tell what changed.
import { announce } from "./forms.js";
import { clearFailures, redraw, refresh, showFailure } from "./page.js";
import { Unreachable, ask } from "./server.js";

/** @typedef {{action: string, id: string, fields: Record<string, string>}} Change */

const PAUSE_MILLISECONDS = 900;
const RETRY_MILLISECONDS = 2000;
const PREFIX = `unsaved ${document.body.dataset.scope} `;
const OWN_PREFIX = `${PREFIX}${crypto.randomUUID()} `;

/** The storage keys of the changes to send: this page's, and those that earlier pages left. */
const waiting = new Set(Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)));
let sending = Promise.resolve();
let timer = 0;

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => [
  ...form.querySelectorAll("input"),
  ...form.querySelectorAll("textarea"),
];

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function isHalfTyped(field) {
  const emptyMarks = field.name === "marks" && field.value === "";
  return field.validity.customError || (emptyMarks && field === document.activeElement);
}

/** @param {HTMLFormElement} form */
function remember(form) {
  /** @type {Change} */
  const change = { action: form.action, id: form.id, fields: {} };
  let changed = false;
  for (const field of fieldsOf(form)) {
    const value = isHalfTyped(field) ? field.defaultValue : field.value;
    change.fields[field.name] = value;
    change.fields[`was_${field.name}`] = field.defaultValue;
    changed ||= value !== field.defaultValue;
  }
  const key = OWN_PREFIX + form.id;
  if (changed) {
    waiting.add(key);
    localStorage.setItem(key, JSON.stringify(change));
  } else {
    forget(key);
  }
}

/** @param {string} key */
function forget(key) {
  waiting.delete(key);
  localStorage.removeItem(key);
}

/**
 * @param {Change} change
 * @returns {Promise<import("./server.js").Reply>}
 */
async function post({ action, fields }) {
  const body = new FormData();
  Object.entries(fields).forEach(([name, value]) => body.set(name, value));
  return (await ask(action, body)).json();
}

/**
 * @param {HTMLFormElement} form
 * @param {Change} sent
 * @param {string} [merged]
 */
function noteSaved(form, sent, merged) {
  for (const field of fieldsOf(form).filter(({ type }) => type !== "hidden")) {
    const text = sent.fields[field.name];
    if (merged === undefined || field.name === "marks") {
      field.defaultValue = text;
    } else if (field.value === text) {
      field.value = field.defaultValue = merged;
    } else if (text.trim() && merged.includes(text.trim())) {
      // More has been typed meanwhile.
      field.value = merged.replace(text.trim(), () => field.value);
      field.defaultValue = merged;
    }
  }
  remember(form);
}

/**
 * Returns whether the server took it. Throws if the server cannot be reached.
 * @param {string} key
 * @param {Change} change
 */
async function save(key, change) {
  const own = key.startsWith(OWN_PREFIX);
  const form = own ? document.forms.namedItem(change.id) : null;
  try {
    const reply = await post(change);
    forget(key);
    if (form) {
      clearFailures();
      noteSaved(form, change, reply.merged);
    }
    announce(reply);
    return true;
  } catch (error) {
    if (error instanceof Unreachable || !(error instanceof Error)) {
      throw error;
    }
    // A refused change stays in storage for the next page, which shows it if it fails again.
    waiting.delete(key);
    if (!own) {
      const { marks, note, comment, text } = change.fields;
      error.message += `\nYou had typed: ${[marks, note, comment, text].filter(Boolean).join(", ")}`;
      forget(key);
    }
    showFailure(error, form);
    return false;
  }
}

async function saveAll() {
  const keys = [...waiting];
  let allTaken = true;
  try {
    for (const key of keys) {
      const change = localStorage.getItem(key);
      if (change) {
        allTaken = (await save(key, JSON.parse(change))) && allTaken;
      } else {
        waiting.delete(key);
      }
    }
    if (allTaken && keys.some((key) => !key.startsWith(OWN_PREFIX))) {
      await redraw();
    } else if (keys.length > 0) {
      await refresh();
    }
    document.getElementById("unsaved")?.setAttribute("hidden", "");
  } catch (error) {
    if (!(error instanceof Unreachable)) {
      showFailure(error);
    } else if (waiting.size > 0) {
      document.getElementById("unsaved")?.removeAttribute("hidden");
      saveAfter(RETRY_MILLISECONDS);
    }
  }
}

/** Resolves to whether nothing is left to save. */
export async function saveNow() {
  clearTimeout(timer);
  sending = sending.then(saveAll);
  await sending;
  return waiting.size === 0;
}

/** @param {number} milliseconds */
function saveAfter(milliseconds) {
  clearTimeout(timer);
  timer = window.setTimeout(saveNow, milliseconds);
}

/** @param {Event} event */
function noteChange(event) {
  const form = event.target instanceof Element && event.target.closest("form");
  if (form && form.hasAttribute("data-autosave")) {
    if (event.type === "submit") {
      event.preventDefault();
    }
    remember(form);
    saveAfter(event.type === "input" ? PAUSE_MILLISECONDS : 0);
  }
}

/**
 * The next page must show what was typed on this one.
 * @param {MouseEvent} event
 */
async function saveBeforeLeaving(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const ordinary = !event.defaultPrevented && !event.ctrlKey && !event.metaKey && !event.shiftKey;
  if (link && ordinary && waiting.size > 0) {
    event.preventDefault();
    if (await saveNow()) {
      location.assign(link.href);
    } else {
      document.body.removeAttribute("aria-busy");
    }
  }
}

export function watchAutosave() {
  for (const name of ["input", "focusout", "submit"]) {
    document.addEventListener(name, noteChange);
  }
  document.addEventListener("click", saveBeforeLeaving);
  window.addEventListener("pagehide", () => {
    for (const change of [...waiting].flatMap((key) => localStorage.getItem(key) ?? [])) {
      post(JSON.parse(change)).catch(() => {}); // It is still in storage, for the next page.
    }
  });
  // Typing may have begun before this script had loaded.
  [...document.forms].filter((form) => form.hasAttribute("data-autosave")).forEach(remember);
  saveNow();
}

// Sends forms without leaving the page. A form with `data-stay` leaves the page as it is;
// one with `data-autosave` is sent as it is typed in.
import { clearFailures, redraw, showFailure, toast } from "./page.js";
import { ask } from "./server.js";

const AUTOSAVE_MILLISECONDS = 600;

/** @param {string} batch */
function undo(batch) {
  const body = new FormData();
  body.set("batch", batch);
  return send(`${document.body.dataset.base}undo`, body, null);
}

/**
 * @param {import("./server.js").Reply} reply
 * @param {HTMLFormElement | null} form
 */
async function obey({ go, message, undo: batch, html, download }, form) {
  if (go) {
    location.assign(go);
    return;
  }
  const outcome = form?.querySelector(".outcome");
  if (html && outcome) {
    outcome.innerHTML = html;
  }
  if (download) {
    Object.assign(document.createElement("a"), { href: download, download: "" }).click();
  }
  if (!form?.hasAttribute("data-stay")) {
    if (form?.matches(".question")) {
      forgetShownStudent();
    }
    await redraw(form);
  }
  if (message) {
    toast(message, batch ? () => undo(batch) : undefined);
  }
}

/** The next question starts with its own first student. */
function forgetShownStudent() {
  const address = new URL(location.href);
  address.searchParams.delete("student");
  history.replaceState(null, "", address);
}

/**
 * @param {string} address
 * @param {FormData} body
 * @param {HTMLFormElement | null} form
 */
async function send(address, body, form) {
  try {
    const reply = await (await ask(address, body)).json();
    clearFailures();
    await obey(reply, form);
  } catch (error) {
    showFailure(error, form);
  }
}

/**
 * While one form is on its way no other is sent, so a key can never decide what is not yet shown.
 * @param {SubmitEvent} event
 */
async function submit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented) {
    return;
  }
  event.preventDefault();
  if (document.body.hasAttribute("aria-busy")) {
    return;
  }
  const button = event.submitter;
  const label = [...(button?.childNodes ?? [])];
  const body = new FormData(form, button);
  document.body.setAttribute("aria-busy", "true");
  if (button?.dataset.busy) {
    button.textContent = button.dataset.busy;
  }
  await send(form.action, body, form);
  button?.replaceChildren(...label);
  document.body.removeAttribute("aria-busy");
}

let autosaveTimer = 0;
/** @type {HTMLFormElement | null} */
let unsaved = null;

function saveNow() {
  if (unsaved) {
    send(unsaved.action, new FormData(unsaved), unsaved);
    unsaved = null;
  }
}

/** @param {Event} event */
function saveSoon({ target }) {
  if (target instanceof HTMLTextAreaElement && target.form?.hasAttribute("data-autosave")) {
    unsaved = target.form;
    clearTimeout(autosaveTimer);
    autosaveTimer = window.setTimeout(saveNow, AUTOSAVE_MILLISECONDS);
  }
}

export function watchForms() {
  document.addEventListener("submit", submit);
  document.addEventListener("input", saveSoon);
  document.addEventListener("focusout", saveNow);
  window.addEventListener("pagehide", saveNow);
}

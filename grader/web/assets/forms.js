// Sends forms without leaving the page. A form with `data-stay` leaves the page as it is. One with
// `data-preview` is also sent, with `preview`, whenever its files or a field with `data-previewed`
// change. The answers in its `.outcome` are dropped only when the field that `data-preview` names
// has changed.
import { dropDraft } from "./drafts.js";
import { clearFailures, redraw, refresh, showFailure, toast } from "./page.js";
import { ask } from "./server.js";

/** @typedef {import("./server.js").Reply} Reply */

/** A key that comes sooner than this after a new question was meant for the last one. */
const READING_MILLISECONDS = 300;

let latestRequest = 0;

/** @param {Reply} reply */
export function announce({ message, undo, undo_at }) {
  const body = new FormData();
  body.set("batch", undo ?? "");
  if (message) {
    const address = undo_at ?? `${document.body.dataset.base}undo`;
    toast(message, undo ? () => whileBusy(() => send(address, body, null)) : undefined);
  }
}

/**
 * @param {Reply} reply
 * @param {HTMLFormElement | null} form
 */
async function obey(reply, form) {
  const { go, question, html, download } = reply;
  if (go) {
    sessionStorage.setItem("reply", JSON.stringify(reply));
    location.assign(go);
    return;
  }
  const outcome = form?.querySelector(".outcome");
  if (html !== undefined && outcome) {
    outcome.innerHTML = html;
    outcome.scrollIntoView({ block: "nearest" });
  }
  if (download) {
    Object.assign(document.createElement("a"), { href: download, download: "" }).click();
    await refresh();
  } else if (!form?.hasAttribute("data-stay")) {
    const reviewing = document.querySelector("main.reviewing");
    if (reviewing && question) {
      history.replaceState(null, "", question);
    } else if (form?.dataset.next) {
      history.replaceState(null, "", form.dataset.next);
    }
    await redraw(form);
    if (reviewing) {
      window.scrollTo(0, form?.closest("#everyone") ? window.scrollY : 0);
    }
  }
  announce(reply);
}

/**
 * @param {string} address
 * @param {FormData} body
 * @param {HTMLFormElement | null} form
 */
async function send(address, body, form) {
  const request = ++latestRequest;
  const superseded = () => body.has("preview") && request !== latestRequest;
  try {
    const reply = await (await ask(address, body)).json();
    if (!superseded()) {
      clearFailures();
      dropDraft(form);
      await obey(reply, form);
    }
  } catch (error) {
    if (!superseded()) {
      form?.querySelector(".outcome > .reading")?.remove();
      showFailure(error, form);
    }
  }
}

/**
 * While one form is on its way no other is sent, so a key can never decide what is not yet shown.
 * @param {() => Promise<void>} work
 */
async function whileBusy(work) {
  if (document.body.hasAttribute("aria-busy")) {
    return;
  }
  document.body.setAttribute("aria-busy", "true");
  await work();
  if (document.querySelector(".question")) {
    await new Promise((resolve) => setTimeout(resolve, READING_MILLISECONDS));
  }
  document.body.removeAttribute("aria-busy");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @param {() => Promise<unknown>} first
 */
async function submit(form, button, first) {
  const label = [...(button?.childNodes ?? [])];
  const body = new FormData(form, button);
  if (button?.dataset.busy) {
    button.textContent = button.dataset.busy;
  }
  await first();
  await send(button?.getAttribute("formaction") ?? form.action, body, form);
  button?.replaceChildren(...label);
}

/** @param {Event} event */
function preview({ target }) {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  const form = isField && target.matches("[type=file], [data-previewed]") && target.form;
  if (form && form.hasAttribute("data-preview")) {
    const reading = document.createElement("p");
    Object.assign(reading, { className: "muted reading", textContent: "Reading…" });
    const answered = new FormData(form);
    form.querySelector(".outcome")?.replaceChildren(reading);
    const body = target.name === form.dataset.preview ? new FormData(form) : answered;
    body.set("preview", "yes");
    send(form.action, body, form);
  }
}

/** @param {() => Promise<unknown>} beforeSending */
export function watchForms(beforeSending) {
  document.addEventListener("submit", (event) => {
    const { target, submitter } = event;
    if (target instanceof HTMLFormElement && !event.defaultPrevented) {
      event.preventDefault();
      whileBusy(() => submit(target, submitter, beforeSending));
    }
  });
  document.addEventListener("change", preview);
  // The second click of a double click would land on the next question's button.
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (button && button.type === "submit" && event.detail > 1) {
      event.preventDefault();
    }
  });
  announce(JSON.parse(sessionStorage.getItem("reply") ?? "{}"));
  sessionStorage.removeItem("reply");
}

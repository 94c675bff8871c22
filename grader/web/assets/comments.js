// Comments on a line of code, and the bank of comments that can be used again.

import { saveNow } from "./autosave.js";
import { refresh } from "./page.js";
import { ask } from "./server.js";

const LINES = ".commentable .listing > div";

/** @type {HTMLInputElement | HTMLTextAreaElement | null} */
let lastBox = null;

/** @param {Element} line */
function commentOn(line) {
  if (!line.nextElementSibling?.matches("form")) {
    const file = /** @type {HTMLElement} */ (line.closest(".commentable"));
    const template = /** @type {HTMLTemplateElement} */ (file.querySelector("template"));
    const form = /** @type {HTMLFormElement} */ (template.content.children[0].cloneNode(true));
    const number = [...file.querySelectorAll(".listing > div")].indexOf(line) + 1;
    form.id += number;
    form.querySelector("[name=line]")?.setAttribute("value", String(number));
    const box = form.querySelector("[name=text]");
    box?.setAttribute("id", `${form.id}-text`);
    box?.setAttribute("aria-label", `${box.getAttribute("aria-label")}${number}`);
    line.after(form);
  }
  const box = line.nextElementSibling?.querySelector("[name=text]");
  if (box instanceof HTMLElement) {
    box.focus();
  }
}

/** @param {Element | null | undefined} line */
function moveTo(line) {
  if (line instanceof HTMLElement) {
    line.tabIndex = -1;
    line.focus();
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { target, key } = event;
  if (!(target instanceof Element)) {
    return;
  }
  if (target.matches(".line-comment input") && ["Enter", "Escape"].includes(key)) {
    event.preventDefault();
    moveTo(target.closest("form")?.previousElementSibling);
  } else if (target.matches(LINES) && key === "Enter") {
    event.preventDefault();
    commentOn(target);
  } else if (target.matches(LINES) && ["ArrowUp", "ArrowDown"].includes(key)) {
    event.preventDefault();
    const lines = [...document.querySelectorAll(LINES)];
    moveTo(lines[lines.indexOf(target) + (key === "ArrowUp" ? -1 : 1)]);
  }
}

/** @param {string} text */
function insert(text) {
  const box = lastBox?.checkVisibility() ? lastBox : document.querySelector("textarea");
  if (box) {
    box.value = `${box.value.trimEnd()} ${text}`.trimStart();
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  }
}

/** @param {MouseEvent} event */
function click({ target }) {
  if (!(target instanceof Element)) {
    return;
  }
  const line = target.closest(LINES);
  if (line && getSelection()?.isCollapsed) {
    commentOn(line);
  } else if (target.closest("[data-first-line]")) {
    moveTo(document.querySelector(`${LINES}.flagged`) ?? document.querySelector(LINES));
  } else if (target.matches("[data-insert]")) {
    insert(target.textContent ?? "");
  }
}

/**
 * A note goes into the bank once it is finished, and not at each pause in the typing.
 * @param {Event} event
 */
async function addToBank({ target }) {
  if (target instanceof HTMLInputElement && target.matches("[list=bank]") && target.value.trim()) {
    const body = new FormData();
    body.set("add", target.value);
    await ask(`${document.body.dataset.base}bank`, body);
    await saveNow();
    await refresh();
  }
}

export function watchComments() {
  // If the desk is down, the note's own saving says so.
  document.addEventListener("change", (event) => addToBank(event).catch(() => {}));
  document.addEventListener("keydown", press);
  document.addEventListener("click", click);
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches("[list=bank], textarea")) {
      lastBox = /** @type {HTMLInputElement} */ (target);
    }
  });
  document.addEventListener("focusout", ({ target }) => {
    const box = target instanceof HTMLInputElement && target.matches(".line-comment *") && target;
    if (box && !box.value && !box.defaultValue) {
      setTimeout(() => box !== document.activeElement && box.form?.remove());
    }
  });
}

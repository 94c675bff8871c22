// Changing the page: messages, failures, and drawing it again without losing the teacher's place.
import { restoreDrafts } from "./drafts.js";
import { ask } from "./server.js";

const TOAST_MILLISECONDS = 8000;
let toastTimer = 0;
let latestDrawing = 0;

/**
 * @param {string} message
 * @param {() => void} [undo]
 */
export function toast(message, undo) {
  const line = document.createElement("p");
  line.textContent = message;
  if (undo) {
    const button = line.appendChild(document.createElement("button"));
    Object.assign(button, { className: "link", textContent: "Undo", onclick: undo });
  }
  document.getElementById("toasts")?.replaceChildren(line);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => line.remove(), TOAST_MILLISECONDS);
}

export function clearFailures() {
  document.querySelectorAll(".failure").forEach((failure) => failure.remove());
}

/**
 * Says what went wrong at the end of the form, or else at the top of the page.
 * @param {unknown} error
 * @param {Element | null} [form]
 */
export function showFailure(error, form) {
  const message = error instanceof Error ? error.message : String(error);
  const notice = document.createElement("p");
  notice.className = "notice lost failure";
  notice.setAttribute("role", "alert");
  notice.appendChild(document.createElement("strong")).textContent = "That did not work: ";
  message.split("`").forEach((piece, index) => {
    notice.appendChild(document.createElement(index % 2 ? "code" : "span")).textContent = piece;
  });
  clearFailures();
  if (form?.isConnected && !form.matches(".row")) {
    form.append(notice);
  } else {
    document.querySelector("main")?.prepend(notice);
  }
  notice.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Element | null} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
const isTextBox = (element) => element?.matches("input:not([type=checkbox]), textarea") ?? false;

/**
 * Carries over what the server cannot know: what is open, and what is typed but not yet saved.
 * @param {Document} fresh
 * @param {Element | null} saved A form whose fields the server now knows better.
 */
function carryOver(fresh, saved) {
  for (const old of document.querySelectorAll("main [id]")) {
    const twin = fresh.getElementById(old.id);
    if (old.hasAttribute("data-keep")) {
      twin?.replaceWith(old);
    } else if (old instanceof HTMLDetailsElement) {
      // One that has newly come to want a look opens too.
      const newly = twin?.hasAttribute("data-wanted") && !old.hasAttribute("data-wanted");
      twin?.toggleAttribute("open", old.open || newly === true);
    } else if (isTextBox(old) && isTextBox(twin)) {
      if (old.form !== saved && old.value !== old.defaultValue) {
        twin.value = old.value;
      }
    }
  }
}

async function freshPage() {
  latestDrawing++;
  const html = await (await ask(location.href)).text();
  return new DOMParser().parseFromString(html, "text/html");
}

/** @param {Element | null} [saved] The form that was just sent. */
export async function redraw(saved = null) {
  if (document.querySelector("main script")) {
    location.reload(); // A script that is put into a page in this way would not run.
    return;
  }
  const fresh = await freshPage();
  const focused = document.activeElement?.id ?? "";
  const scrolled = document.getElementById("work")?.scrollTop ?? 0;
  const { scrollY } = window;
  carryOver(fresh, saved);
  for (const part of ["#top", "main"]) {
    document.querySelector(part)?.replaceWith(fresh.querySelector(part) ?? "");
  }
  restoreDrafts();
  if (!saved?.matches(".question")) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
  document.getElementById("work")?.scrollTo(0, scrolled);
  window.scrollTo(0, scrollY);
  revealFlaggedLine();
}

/**
 * Updates only the parts with `data-live` and the boxes that hold nothing unsaved, so that the
 * teacher can go on typing meanwhile.
 */
export async function refresh() {
  const drawing = latestDrawing + 1;
  const fresh = await freshPage();
  if (drawing !== latestDrawing) {
    return;
  }
  for (const old of document.querySelectorAll("[data-live], [data-autosave] [id]")) {
    const twin = fresh.getElementById(old.id);
    if (isTextBox(old) && isTextBox(twin)) {
      if (old.value === old.defaultValue && old !== document.activeElement) {
        old.value = old.defaultValue = twin.value;
      }
    } else if (twin && old.hasAttribute("data-live") && !old.isEqualNode(twin)) {
      old.replaceWith(twin);
    }
  }
}

/** In the review queue, brings the line in doubt into view beside its question. */
export function revealFlaggedLine() {
  const pane = document.querySelector(".question + .beside");
  const line = pane?.querySelector(".flagged");
  if (pane && line) {
    pane.scrollBy(0, line.getBoundingClientRect().top - window.innerHeight * 0.7);
  }
}

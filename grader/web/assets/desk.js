// Starts whatever the page needs. Listeners sit on the document, since pages redraw in place.
import { saveNow, watchAutosave } from "./autosave.js";
import { watchComments } from "./comments.js";
import { restoreDrafts, watchDrafts } from "./drafts.js";
import { watchDropZones } from "./drop.js";
import { watchEditor } from "./editor.js";
import { watchForms } from "./forms.js";
import { watchKeys } from "./keys.js";
import { watchMarks } from "./marks.js";
import { redraw, revealFlaggedLine, showFailure } from "./page.js";
import { play } from "./play.js";
import { ask } from "./server.js";
import { watchTrial } from "./trial.js";

const PROGRESS_MILLISECONDS = 250;

/** The cookie holds the key now, so it need not stay in the address bar or the history. */
function forgetKey() {
  const address = new URL(location.href);
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
}

/** @param {HTMLProgressElement} bar */
async function followProgress(bar) {
  for (;;) {
    /** @type {{go?: string, done: string, total: string}} */
    const { go, done, total } = await (await ask(bar.dataset.watch ?? "")).json();
    if (go) {
      location.replace(go);
      return;
    }
    Object.assign(bar, { max: Math.max(1, Number(total)), value: Number(done) });
    document.getElementById("progress-words")?.replaceChildren(`${done} of ${total} marked`);
    await new Promise((resolve) => setTimeout(resolve, PROGRESS_MILLISECONDS));
  }
}

/** @param {string} number */
function showMatch(number) {
  for (const side of document.querySelectorAll(".side")) {
    for (const line of side.querySelectorAll(".flagged")) {
      line.classList.toggle("chosen", line.getAttribute("data-label") === number);
    }
    const top = side.querySelector(".chosen")?.getBoundingClientRect().top;
    if (top !== undefined) {
      side.scrollBy(0, top - side.getBoundingClientRect().top - 48);
    }
  }
}

/** @param {HTMLImageElement} picture */
function showFullSize(picture) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "full-size";
  dialog.setAttribute("aria-label", picture.alt);
  dialog.appendChild(document.createElement("button")).textContent = "Close";
  dialog.append(picture.cloneNode());
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
}

/** @param {MouseEvent} event */
function click(event) {
  const control = event.target instanceof Element && event.target.closest("button, a");
  if (control instanceof HTMLAnchorElement && control.hasAttribute("data-in-place")) {
    event.preventDefault();
    history.replaceState(null, "", control.href);
    redraw().catch(showFailure);
  } else if (control instanceof HTMLButtonElement) {
    if (control.name === "start" && control.form) {
      play(control.form, true);
    } else if (control.dataset.match) {
      showMatch(control.dataset.match);
    } else if (control.hasAttribute("data-print")) {
      window.print();
    } else if (control.firstElementChild instanceof HTMLImageElement) {
      showFullSize(control.firstElementChild);
    }
  }
}

forgetKey();
document.addEventListener("click", click);
document.addEventListener("submit", (event) => {
  if (event.target instanceof HTMLFormElement && event.target.matches(".play")) {
    event.preventDefault();
    play(event.target, false);
  }
});
// In this order: a listener that deals with an event keeps it from the later ones.
watchMarks();
watchComments();
watchEditor();
watchAutosave();
watchForms(saveNow);
watchKeys();
watchDrafts();
restoreDrafts();
watchDropZones();
watchTrial();
revealFlaggedLine();
const bar = document.querySelector("progress[data-watch]");
if (bar instanceof HTMLProgressElement) {
  followProgress(bar).catch(showFailure);
}

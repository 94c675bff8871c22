// The rubric editor: the pane under a line, and following the work that goes on in the background.
import { watchSource } from "./editor_text.js";
import { clearFailures, refresh, showFailure } from "./page.js";
import { Unreachable, ask } from "./server.js";

const FOLLOW_MILLISECONDS = 700;
let latestPane = 0;

const draftAddress = () => document.querySelector("main")?.dataset.editing;

/**
 * @param {HTMLElement} bench
 * @param {FormData} body
 */
async function fillPane(bench, body) {
  const request = ++latestPane;
  const pane = /** @type {HTMLElement} */ (bench.querySelector(".pane"));
  pane.setAttribute("aria-busy", "true");
  clearFailures();
  try {
    const { html } = await (await ask(`${draftAddress()}/bench`, body)).json();
    if (request !== latestPane) {
      return;
    }
    const hadFocus = pane.contains(document.activeElement);
    pane.innerHTML = html;
    const screen = pane.querySelector(".played");
    screen?.scrollTo(0, screen.scrollHeight);
    const next = pane.querySelector("[name=next]");
    if (next instanceof HTMLInputElement) {
      next.focus({ preventScroll: true });
      next.select();
    } else if (hadFocus) {
      const first = screen ?? pane.querySelector("button");
      /** @type {HTMLElement | null} */ (first)?.focus({ preventScroll: true });
    }
    bench.scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (request !== latestPane) {
      return;
    }
    pane.querySelector(".reading")?.remove();
    showFailure(error, pane);
  }
  pane.removeAttribute("aria-busy");
}

/**
 * @param {HTMLElement} bench
 * @param {string} way
 */
function openWay(bench, way) {
  for (const button of bench.querySelectorAll(".ways button")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("data-way") === way));
  }
  const working = document.createElement("p");
  Object.assign(working, { className: "muted reading", textContent: "Working it out…" });
  bench.querySelector(".pane")?.replaceChildren(working);
  const body = new FormData();
  body.set("line", bench.dataset.line ?? "");
  body.set("way", way);
  fillPane(bench, body);
}

/** @param {EventTarget | null} target */
function benchOf(target) {
  const bench = target instanceof Element && target.closest(".bench");
  return bench instanceof HTMLDetailsElement ? bench : null;
}

/** @param {MouseEvent} event */
function click({ target }) {
  const bench = benchOf(target);
  const control = target instanceof Element && target.closest("summary, [data-way]");
  if (!bench || !(control instanceof HTMLElement)) {
    return;
  }
  if (control.dataset.way) {
    openWay(bench, control.dataset.way);
  } else if (!bench.open) {
    document.querySelectorAll(".bench").forEach((other) => other.removeAttribute("open"));
    openWay(bench, "suggest");
  }
}

/**
 * A form with `data-bench` only changes its pane, unless its button names an action.
 * @param {SubmitEvent} event
 */
function submit(event) {
  const { target, submitter } = event;
  const bench = benchOf(target);
  if (!bench || !(target instanceof HTMLFormElement)) {
    return;
  }
  if (target.closest(".pane[aria-busy]")) {
    event.preventDefault();
  } else if (target.hasAttribute("data-bench") && !submitter?.hasAttribute("formaction")) {
    event.preventDefault();
    fillPane(bench, new FormData(target, submitter));
  }
}

/** @param {Event} event */
function change({ target }) {
  const form = target instanceof HTMLInputElement && target.form;
  const bench = benchOf(target);
  if (form && form.hasAttribute("data-send-files")) {
    form.requestSubmit();
  } else if (form && bench && target.name === "chance") {
    fillPane(bench, new FormData(form)); // The screen must show the run that would be the check.
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { target, key } = event;
  if (key === "Enter" && target instanceof HTMLElement && target.matches(".wording *, .drawn")) {
    event.preventDefault();
    target.blur();
  }
}

async function follow() {
  let shownText = "";
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, FOLLOW_MILLISECONDS));
    if (document.hidden || document.body.hasAttribute("aria-busy")) {
      continue;
    }
    try {
      /** @type {{stamp: string, text: string}} */
      const { stamp, text } = await (await ask(`${draftAddress()}/progress`)).json();
      if (stamp !== document.getElementById("trying")?.dataset.stamp) {
        await refresh();
      }
      if (shownText && text !== shownText) {
        document.dispatchEvent(new Event("draftchanged"));
      }
      shownText = text;
    } catch (error) {
      if (!(error instanceof Unreachable)) {
        throw error;
      }
    }
  }
}

/** Outside the editor, a notice tells how the trial of a rubric that was dropped in goes. */
async function followSummary() {
  const notice = [...document.querySelectorAll("[data-summary]")].at(-1);
  if (notice instanceof HTMLElement) {
    const { html, stage } = await (await ask(notice.dataset.summary ?? "")).json();
    if (notice.dataset.stage !== stage) {
      notice.innerHTML = html;
      notice.dataset.stage = stage;
    }
    if (!stage) {
      delete notice.dataset.summary;
    }
  }
}

export function watchEditor() {
  // The page is whole without the notice, so a failure is only tried again.
  setInterval(() => followSummary().catch(() => {}), FOLLOW_MILLISECONDS);
  document.addEventListener("change", change);
  if (draftAddress()) {
    document.addEventListener("click", click);
    document.addEventListener("submit", submit);
    document.addEventListener("keydown", press);
    watchSource();
    follow().catch(showFailure);
  }
}

// Playing an answer by hand: each line goes to the sandbox, and the program's turn comes back.
import { clearFailures, showFailure } from "./page.js";
import { ask } from "./server.js";

/**
 * @param {HTMLFormElement} form
 * @param {boolean} afresh Starts the program; otherwise it is sent the line that was typed.
 */
export async function play(form, afresh) {
  const screen = /** @type {HTMLElement} */ (form.querySelector(".screen"));
  /** @param {string} name */
  const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  /**
   * @param {string} tag
   * @param {string} text
   */
  const show = (tag, text) => {
    screen.appendChild(document.createElement(tag)).textContent = text;
    screen.scrollTop = screen.scrollHeight;
  };

  if (!afresh && !form.dataset.game) {
    return;
  }
  const body = new FormData();
  body.set("game", afresh ? "" : (form.dataset.game ?? ""));
  body.set("line", control("line").value);
  if (afresh) {
    screen.replaceChildren();
    screen.parentElement?.removeAttribute("hidden");
  } else {
    show("kbd", `${control("line").value}\n`);
  }
  control("line").value = form.dataset.game = "";
  // The box keeps the focus to the end and beyond, so that what is typed never becomes a verdict.
  control("line").readOnly = false;
  control("line").focus();
  control("start").disabled = control("send").disabled = true;
  control("start").textContent = "Running…";
  clearFailures();
  try {
    /** @type {{game: string, output: string, ending: string}} */
    const turn = await (await ask(form.action, body)).json();
    show("samp", turn.output);
    show("em", turn.ending && `\n${turn.ending}`);
    form.dataset.game = turn.game;
  } catch (error) {
    showFailure(error, form);
  }
  control("start").disabled = false;
  control("start").textContent = "Run it again";
  control("send").disabled = control("line").readOnly = !form.dataset.game;
  control("line").placeholder = form.dataset.game ? "" : "It has ended. Esc leaves this box.";
}

// "Try it on a class": asks who would gain and lose, and again whenever the draft changes.
import { ask } from "./server.js";

const ASK_MILLISECONDS = 500;
let latestTrial = 0;
let token = "";
let shown = "";

/**
 * @param {Element} place
 * @param {string} html
 */
function show(place, html) {
  if (html !== shown) {
    place.innerHTML = shown = html;
  }
}

async function tryOnClass() {
  const form = document.querySelector("#trial form");
  const place = document.querySelector("#trial .tried");
  if (!(form instanceof HTMLFormElement) || !place) {
    return;
  }
  const own = ++latestTrial;
  const body = new FormData(form);
  if (!body.get("class")) {
    show(place, "");
    return;
  }
  try {
    while (own === latestTrial) {
      body.set("trial", token);
      /** @type {{html: string, trial: string, again: string}} */
      const { html, trial, again } = await (await ask(form.action, body)).json();
      if (own === latestTrial) {
        token = trial;
        show(place, html);
      }
      if (!again) {
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, ASK_MILLISECONDS));
    }
  } catch (error) {
    place.textContent = shown = error instanceof Error ? error.message : String(error);
  }
}

export function watchTrial() {
  document.addEventListener("draftchanged", tryOnClass);
  document.addEventListener("change", ({ target }) => {
    if (target instanceof Element && target.matches("#trial select")) {
      tryOnClass();
    }
  });
  tryOnClass();
}

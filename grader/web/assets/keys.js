// A key presses whatever names it in `aria-keyshortcuts`.

/** @param {KeyboardEvent} event */
function press(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) {
    return;
  }
  // Enter would press the form's first button, and so give a verdict that no one chose.
  if (key === "Enter" && target.matches(".question input")) {
    event.preventDefault();
    target.blur();
  } else if (target.matches("input:not([type=checkbox]), textarea, select")) {
    if (key === "Escape") {
      target.blur();
    }
  } else if (/^\w$/.test(key) && !event.repeat && !document.body.hasAttribute("aria-busy")) {
    const pressed = document.querySelector(`[aria-keyshortcuts~="${key.toUpperCase()}"]`);
    if (pressed instanceof HTMLElement) {
      event.preventDefault();
      pressed.click();
      if (pressed instanceof HTMLAnchorElement) {
        // The next key is meant for the next page.
        document.body.setAttribute("aria-busy", "true");
      }
    }
  }
}

export function watchKeys() {
  document.addEventListener("keydown", press);
  window.addEventListener("pageshow", () => document.body.removeAttribute("aria-busy"));
}

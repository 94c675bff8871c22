// A key presses, or moves to, whatever names it in `aria-keyshortcuts`.

/** Where letters are the teacher's own words, or a program's input. */
const TYPING = "input:not([type=checkbox], .marks), textarea, select, .play *, #everyone form *";

/** @param {HTMLElement} element */
function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < window.innerHeight;
}

/** @param {HTMLElement} control */
function use(control) {
  if (control.matches("input:not([type=checkbox]), textarea")) {
    control.focus();
  } else if (control.matches(".question *") && !isInView(control)) {
    control.closest(".question")?.scrollIntoView();
  } else {
    control.click();
    if (control instanceof HTMLAnchorElement) {
      // The next key is meant for the next page.
      document.body.setAttribute("aria-busy", "true");
    }
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { target, key } = event;
  const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (taken || !(target instanceof HTMLElement) || document.querySelector("dialog[open]")) {
    return;
  }
  if (key === "Escape") {
    target.blur();
  } else if (key === "Enter" && target.matches(".question input")) {
    // Enter would press the form's first button, and so give a verdict that no one chose.
    event.preventDefault();
    if (target.matches("[name=part]") && !event.repeat) {
      document.getElementById("give-part")?.click();
    } else {
      target.blur();
    }
  } else if (/^\w$/.test(key) && !target.matches(TYPING)) {
    const control = document.querySelector(`[aria-keyshortcuts~="${key.toUpperCase()}"]`);
    if (control instanceof HTMLElement) {
      event.preventDefault();
      if (!event.repeat && !document.body.hasAttribute("aria-busy")) {
        use(control);
      }
    }
  }
}

export function watchKeys() {
  document.addEventListener("keydown", press);
  window.addEventListener("pageshow", () => document.body.removeAttribute("aria-busy"));
}

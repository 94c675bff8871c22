// The boxes for marks on a student's page: their keys, and what may be typed in them.

/** @param {EventTarget | null} target */
const boxOf = (target) =>
  target instanceof HTMLInputElement && target.matches(".marks") ? target : null;

/** @param {HTMLInputElement} box */
function check(box) {
  const marks = Number(box.value.replace(",", "."));
  const fits = /^\s*\d*[.,]?\d*\s*$/.test(box.value) && marks <= Number(box.dataset.max);
  box.setCustomValidity(fits ? "" : `Not saved: give a number from 0 to ${box.dataset.max}.`);
  box.form?.querySelector(".invalid")?.replaceChildren(box.validationMessage);
}

/**
 * @param {HTMLInputElement} box
 * @param {number} step
 */
function moveFrom(box, step) {
  const boxes = [...document.querySelectorAll("input")].filter(boxOf);
  const next = boxes[boxes.indexOf(box) + step];
  if (next) {
    next.focus();
  } else {
    box.blur();
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { target } = event;
  if (event.key === "Enter" && target instanceof Element && target.matches(".decide [name=note]")) {
    boxOf(target.closest("form")?.querySelector(".marks") ?? null)?.focus();
  }
  const box = boxOf(target);
  if (!box || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  const key = event.key.toUpperCase();
  const share = { Y: 1, H: 0.5, N: 0 }[key];
  if (share !== undefined) {
    event.preventDefault();
    if (!event.repeat) {
      box.value = String(share * Number(box.dataset.max));
      box.dispatchEvent(new Event("input", { bubbles: true }));
      moveFrom(box, 1);
    }
  } else if (["ENTER", "ARROWDOWN", "ARROWUP"].includes(key)) {
    event.preventDefault();
    if (box.validity.valid) {
      moveFrom(box, key === "ARROWUP" ? -1 : 1);
    }
  } else if (key === "E") {
    event.preventDefault();
    box.form?.querySelector("details")?.setAttribute("open", "");
    /** @type {HTMLElement | undefined} */ (box.form?.elements.namedItem("note"))?.focus();
  }
}

export function watchMarks() {
  document.addEventListener("keydown", press);
  document.addEventListener("input", ({ target }) => {
    const box = boxOf(target);
    if (box) {
      check(box);
    }
  });
  document.addEventListener("focusin", ({ target }) => boxOf(target)?.select());
}

// What is typed or ticked in a form with `data-draft` stays in the browser until the form is sent.

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** @param {HTMLFormElement} form */
const keyOf = (form) => `draft ${document.body.dataset.scope} ${form.dataset.draft}`;

/**
 * @param {HTMLFormElement} form
 * @returns {Field[]}
 */
const fieldsOf = (form) => [
  ...form.querySelectorAll("select"),
  ...[...form.querySelectorAll("input")].filter((field) => field.type !== "hidden"),
];

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox"}}
 */
const isTick = (field) => field.type === "checkbox";

/** @param {Event} event */
function keep({ target }) {
  const form = target instanceof Element && target.closest("form");
  if (form && form.dataset.draft) {
    const values = fieldsOf(form).map((field) =>
      isTick(field) ? [`${field.name} ${field.value}`, field.checked] : [field.name, field.value],
    );
    localStorage.setItem(keyOf(form), JSON.stringify(Object.fromEntries(values)));
  }
}

/** @param {HTMLFormElement | null} form */
export function dropDraft(form) {
  if (form?.dataset.draft) {
    localStorage.removeItem(keyOf(form));
  }
}

export function restoreDrafts() {
  for (const form of document.querySelectorAll("form")) {
    const kept = form.dataset.draft && localStorage.getItem(keyOf(form));
    if (!kept) {
      continue;
    }
    const values = JSON.parse(kept);
    for (const field of fieldsOf(form)) {
      if (isTick(field)) {
        field.checked = values[`${field.name} ${field.value}`] ?? field.checked;
      } else {
        field.value = values[field.name] ?? field.value;
      }
    }
  }
}

export function watchDrafts() {
  document.addEventListener("input", keep);
}

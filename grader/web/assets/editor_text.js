// The rubric as text: numbers beside its lines, with those at fault marked.

/** @returns {HTMLTextAreaElement | null} */
const sourceBox = () => document.querySelector("textarea#yaml");

function numberLines() {
  const box = sourceBox();
  const gutter = document.querySelector(".gutter");
  if (!box || !gutter) {
    return;
  }
  const count = box.value.split("\n").length;
  box.rows = count + 1;
  const faults = [...document.querySelectorAll("[data-number]")];
  const faulty = new Set(faults.map((fault) => Number(fault.getAttribute("data-number"))));
  gutter.replaceChildren(
    ...Array.from({ length: count }, (_, index) =>
      Object.assign(document.createElement("div"), {
        textContent: String(index + 1),
        className: faulty.has(index + 1) ? "faulty" : "",
      }),
    ),
  );
}

/** @param {number} number */
function goToLine(number) {
  const box = sourceBox();
  if (box && number > 0) {
    const lines = box.value.split("\n").slice(0, number);
    const end = lines.join("\n").length;
    box.focus({ preventScroll: true });
    box.setSelectionRange(end, end);
    document.querySelector(".gutter")?.children[number - 1]?.scrollIntoView({ block: "center" });
  }
}

export function watchSource() {
  const status = document.getElementById("faults")?.parentElement;
  if (!status) {
    return;
  }
  new MutationObserver(numberLines).observe(status, { childList: true });
  document.addEventListener("input", numberLines);
  status.addEventListener("click", ({ target }) =>
    goToLine(target instanceof HTMLElement ? Number(target.dataset.number) : 0),
  );
  numberLines();
  goToLine(Number(location.hash.slice(1)));
}

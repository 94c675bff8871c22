// Sorts, searches and pages the students' table, and draws the heat map for the rows on show.
"use strict";

(() => {
  const PAGE_SIZE = 100;
  const FIXED_COLUMNS = 3;
  /** By the first letter of the verdict, which is how a row carries its marks. */
  const VERDICTS = new Map([
    ["l", { name: "lost", sign: "✗", words: "lost", rank: 1 }],
    ["p", { name: "partial", sign: "◐", words: "partly earned", rank: 2 }],
    ["r", { name: "review", sign: "?", words: "to review", rank: 3 }],
    ["e", { name: "earned", sign: "✓", words: "earned", rank: 4 }],
  ]);

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLButtonElement} */ (document.getElementById(id));
  /** @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  const table = /** @type {HTMLTableElement} */ (document.querySelector(".register"));
  const headings = [...table.rows[0].cells];
  const collator = new Intl.Collator(undefined, { numeric: true });
  const students = [...table.tBodies[0].rows].map((row, place) => {
    const [name, total, status] = [...row.cells].map((cell) => cell.textContent ?? "");
    const marks = row.dataset.marks ?? "";
    const mark = parseFloat(total);
    return { row, place, name, status, marks, total: Number.isNaN(mark) ? -1 : mark };
  });
  /** @typedef {(typeof students)[number]} Student */

  let page = 0;
  /** @type {Set<number> | null} */
  let narrowed = null;

  /**
   * @param {number} column
   * @returns {(a: Student, b: Student) => number}
   */
  function comparison(column) {
    /** @param {Student} student */
    const rank = (student) => VERDICTS.get(student.marks[column - FIXED_COLUMNS])?.rank ?? 0;
    switch (column) {
      case 0:
        return (a, b) => collator.compare(a.name, b.name);
      case 1:
        return (a, b) => a.total - b.total;
      case 2:
        return (a, b) =>
          Number(!a.status) - Number(!b.status) || collator.compare(a.status, b.status);
      default:
        return (a, b) => rank(a) - rank(b);
    }
  }

  /** @param {Student} student */
  function withHeat({ row, marks }) {
    for (const heading of headings.slice(row.cells.length)) {
      const verdict = VERDICTS.get(marks[row.cells.length - FIXED_COLUMNS]);
      const cell = row.insertCell();
      cell.className = heading.classList.contains("first") ? "heat first" : "heat";
      if (verdict) {
        cell.classList.add(verdict.name);
        cell.textContent = verdict.sign;
        cell.title = `${heading.title}: ${verdict.words}`;
      }
    }
    return row;
  }

  /**
   * @param {number} wanted The page to show, from 0.
   * @param {boolean} [whole] Shows every page, for printing.
   */
  function show(wanted, whole = false) {
    const words = plain(byId("search").value).split(/\s+/).filter(Boolean);
    const found = students.filter(
      ({ place, name, status }) =>
        (narrowed?.has(place) ?? true) &&
        words.every((word) => plain(`${name} ${status}`).includes(word)),
    );
    page = wanted;
    const first = page * PAGE_SIZE;
    const shown = whole ? found : found.slice(first, first + PAGE_SIZE);
    table.tBodies[0].replaceChildren(...shown.map(withHeat));
    const paged = found.length > PAGE_SIZE;
    byId("shown").textContent = paged
      ? `${first + 1} to ${first + shown.length} of ${found.length}`
      : `${found.length} of ${students.length} shown`;
    byId("earlier").hidden = byId("later").hidden = !paged;
    byId("earlier").disabled = page === 0;
    byId("later").disabled = first + PAGE_SIZE >= found.length;
  }

  /** @param {number} column */
  function sortBy(column) {
    const direction = headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const compare = comparison(column);
    students.sort((a, b) => direction * compare(a, b));
    show(0);
  }

  /** @param {HTMLElement | null} group A button that lists some rows, or null for everyone. */
  function narrowTo(group) {
    narrowed = group && new Set(group.dataset.rows?.split(" ").map(Number));
    byId("narrowed").hidden = !group;
    byId("narrowed").textContent = `${group?.dataset.label?.replaceAll("`", "")} ✕`;
    byId("search").value = "";
    turnTo(0);
    byId(group ? "narrowed" : "search").focus();
  }

  /** @param {number} wanted */
  function turnTo(wanted) {
    show(wanted);
    byId("students").scrollIntoView();
  }

  headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
  for (const group of document.querySelectorAll("button")) {
    if (group.dataset.rows) {
      group.addEventListener("click", () => narrowTo(group));
    }
  }
  byId("narrowed").addEventListener("click", () => narrowTo(null));
  byId("search").addEventListener("input", () => show(0));
  byId("earlier").addEventListener("click", () => turnTo(page - 1));
  byId("later").addEventListener("click", () => turnTo(page + 1));
  window.addEventListener("beforeprint", () => {
    show(page, true);
    // The table often has a sheet to itself.
    const heads = [...document.querySelectorAll("main > header :is(.eyebrow, h1)")];
    byId("which-class").textContent = heads.map((head) => head.textContent).join(" · ");
    document.querySelector(".key")?.setAttribute("open", "");
  });
  window.addEventListener("afterprint", () => {
    show(page);
    byId("which-class").textContent = "";
  });
  // A class is called what its folder is, wherever that has been copied to.
  const folder = decodeURIComponent(location.pathname.split("/").at(-2) ?? "");
  document.getElementById("class-name")?.replaceChildren(folder && ` · ${folder}`);
  // The headings can stay in view only while the table need not scroll sideways.
  const scroller = /** @type {HTMLElement} */ (table.parentElement);
  const sizes = new ResizeObserver(() =>
    scroller.classList.toggle("fits", table.offsetWidth <= scroller.clientWidth),
  );
  [table, scroller].forEach((element) => sizes.observe(element));
  sortBy(0);
  table.classList.add("ready");
})();

// Drop zones: each `.drop` holds a file input, and takes files and whole folders.
import { showFailure } from "./page.js";

/**
 * The files in or under an entry, each named by its path.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {File[]} */
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) {
      return files;
    }
    files.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
}

/**
 * @param {Element} zone
 * @param {File[]} files
 */
function hold(zone, files) {
  const input = /** @type {HTMLInputElement} */ (zone.querySelector("input"));
  const held = new DataTransfer();
  files.forEach((file) => held.items.add(file));
  input.files = held.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {Element} zone
 * @param {DataTransfer} dropped
 */
async function receive(zone, dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folders = entries.some((entry) => entry.isDirectory);
  hold(zone, folders ? (await Promise.all(entries.map(filesUnder))).flat() : [...dropped.files]);
}

/** @param {Element} zone */
function chooseFolder(zone) {
  const picker = document.createElement("input");
  Object.assign(picker, { type: "file", webkitdirectory: true });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    hold(
      zone,
      files.map((file) => new File([file], file.webkitRelativePath)),
    );
  });
  picker.click();
}

/** @param {Element} zone */
function describe(zone) {
  const files = zone.querySelector("input")?.files ?? [];
  zone
    .querySelector("output")
    ?.replaceChildren(files.length > 1 ? `${files.length} files` : (files[0]?.name ?? ""));
}

export function watchDropZones() {
  for (const zone of document.querySelectorAll(".drop")) {
    zone.addEventListener("dragover", () => zone.classList.add("over"));
    zone.addEventListener("dragleave", () => zone.classList.remove("over"));
    zone.addEventListener("drop", (event) => {
      event.preventDefault();
      zone.classList.remove("over");
      const dropped = /** @type {DragEvent} */ (event).dataTransfer;
      if (dropped) {
        receive(zone, dropped).catch((error) => showFailure(error, zone.closest("form")));
      }
    });
    zone.addEventListener("change", () => describe(zone));
    zone.querySelector("[data-folder]")?.addEventListener("click", () => chooseFolder(zone));
    describe(zone);
  }
  // A file that misses its zone must not replace the page.
  for (const name of ["dragover", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!(event.target instanceof HTMLInputElement)) {
        event.preventDefault();
      }
    });
  }
}

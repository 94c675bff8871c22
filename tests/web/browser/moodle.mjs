// Moodle's download and its grading worksheet, for made-up students.

/**
 * @typedef {object} Row
 * @property {number} id
 * @property {string} name
 * @property {number} [day] Of October 2026, on which they handed in at nine in the morning.
 * @property {string} [grade]
 */

export const DEADLINE = "2026-10-12 23:59";

/**
 * The files of a download.
 * @param {[Row, string][]} handIns Each student, with their program.
 */
export const download = (...handIns) =>
  Object.fromEntries(
    handIns.map(([{ id, name }, code]) => [`${name}_${id}_assignsubmission_file/main.py`, code]),
  );

/** @param {number} day */
function timeOn(day) {
  const options = /** @type {const} */ ({ weekday: "long", timeZone: "UTC" });
  const weekday = new Date(Date.UTC(2026, 9, day)).toLocaleDateString("en", options);
  return `"${weekday}, ${day} October 2026, 9:00 AM"`;
}

/**
 * @param {Row[]} rows
 * @param {number} maximum
 */
export const worksheet = (rows, maximum = 6) =>
  "\uFEFFIdentifier,Full name,Grade,Maximum grade,Last modified (submission),Last modified (grade)\r\n" +
  rows
    .map(({ id, name, day, grade = "" }) =>
      [`Participant ${id}`, name, grade, `${maximum}.00`, day ? timeOn(day) : "-", "-\r\n"].join(),
    )
    .join("");

// Two weeks of one assignment. The gradebook at the end is worked out here, apart from the product.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { DEADLINE, download, worksheet } from "./moodle.mjs";
import { RIGHT, RUBRIC, WRONG, Workspace, downloadBy, drop, see } from "./support.mjs";

const ANN = { id: 1, name: "Ann Lee", day: 10 };
const BOB = { id: 2, name: "Bob Roy", day: 12 };
const CY = { id: 3, name: "Cy Dunn", day: 15 };
const DEE = { id: 4, name: "Dee Park", day: 16 };
const ELI = { id: 5, name: "Eli Voss", day: 11 };
const FAY = { id: 6, name: "Fay Wren" };
const NO_NEGATIVES = 'number = int(input("Number: "))\nprint(abs(number) * 2)\n';

/** `doubles` goes from 2 marks to 3; `names` becomes `naming`, and goes from 2 to 5. */
const EDITED = fs
  .readFileSync(RUBRIC, "utf8")
  .replace("total: 6", "total: 10")
  .replace(/(Doubles it\s+marks:) 2/, "$1 3")
  .replace(/id: names(\s+title: Uses clear names\s+marks:) 2/, "id: naming$1 5");

/**
 * A row of the gradebook. Each day begun after the student's last costs one mark.
 * @param {import("./moodle.mjs").Row} student
 * @param {number[]} marks For asking, doubling, negatives and names, by the edited rubric.
 */
function graded(student, marks, lastDay = 12) {
  const daysLate = Math.max(0, (student.day ?? 0) - lastDay);
  return { ...student, grade: String(marks.reduce((sum, each) => sum + each) - daysLate) };
}

test("a fortnight of late work, corrections and a changed rubric", async (t) => {
  const work = new Workspace(t);
  const { page, faults } = await work.browse();
  let desk = await work.serve("--no-open");
  await page.goto(desk.address);
  /** @param {string} path */
  const open = (path) => page.goto(new URL(`/classes/Year 9/${path}`, desk.address).href);
  /** @param {string} name */
  const button = (name) => page.getByRole("button", { name, exact: true });
  const workZone = page.locator(".drop:has([name=work])");
  const markAgain = async () => {
    await button("Mark again").click();
    await see(page, "6 of 6 shown");
  };
  /** @param {[string, string][]} decisions Each is whose question is shown, and the keys. */
  const review = async (...decisions) => {
    await open("review");
    for (const [name, keys] of decisions) {
      assert.equal(await page.locator(".question .eyebrow a").innerText(), name);
      await page.keyboard.type(keys);
      await see(page, `for ${name}.`);
    }
    await see(page, "Nothing is left to review");
  };

  // The day after the deadline: mark and review.
  const absent = { day: undefined };
  const first = [ANN, BOB, { ...CY, ...absent }, { ...DEE, ...absent }, ELI, FAY];
  const zip = work.zip("Year 9.zip", download([ANN, RIGHT], [BOB, WRONG], [ELI, NO_NEGATIVES]));
  await page.getByLabel("My own rubric").check();
  await drop(page.locator(".drop.own"), RUBRIC);
  await drop(workZone, zip, work.write("Grades.csv", worksheet(first)));
  await page.getByText("Class list, deadline and grades").click();
  await page.getByLabel("Deadline").first().fill(DEADLINE);
  await page.getByLabel("Late penalty").fill("1/day");
  await button("Mark the class").click();
  await see(page, "6 of 6 shown");
  await review(["Ann Lee", "y"], ["Bob Roy", "n"], ["Eli Voss", "1"]);

  // Cy sends a late file by email.
  await open("mark");
  await drop(workZone, work.write("main.py", `# late\n${RIGHT}`));
  await page.getByRole("combobox", { name: "main.py" }).selectOption("Cy Dunn");
  await markAgain();
  await open("students/3/correct");
  await page.getByLabel("Hand-in time").fill("2026-10-15 09:00");
  await button("Set the times").click();
  await see(page, "A penalty of 3 marks");

  // Bob corrects his file on the 14th, and Dee hands in with an extension of three days.
  const lateBob = { ...BOB, day: 14 };
  const last = [ANN, lateBob, { ...CY, ...absent }, DEE, ELI, FAY];
  const newer = download(
    [ANN, RIGHT],
    [BOB, `# again\n${RIGHT}`],
    [DEE, `# mine\n${NO_NEGATIVES}`],
  );
  await open("mark");
  await drop(workZone, work.zip("newer.zip", newer), work.write("Grades.csv", worksheet(last)));
  await markAgain();
  await open("students/4/correct");
  await page.getByLabel("Extension").fill("3 days");
  await button("Set the times").click();
  await see(page, "A penalty of 1 mark");
  await review(["Cy Dunn", "y"], ["Dee Park", "n"]);
  await open("students/2");
  await see(page, "Other work is marked now");
  await page.getByLabel("Marks for names").fill("2");
  await see(page, "Saved: 2 marks on names for Bob Roy.");

  // The first download is dropped in by mistake, and Bob's corrected file stays.
  await open("mark");
  await drop(workZone, zip, work.write("Grades.csv", worksheet(first)));
  await see(page, "Older work: not used");
  await markAgain();
  await see(page, /Older work is left out.*Bob Roy/);

  // The office sends its lists, which replace nothing that was typed for Cy and Dee.
  await open("mark");
  await page
    .locator("[name=extensions]")
    .setInputFiles(work.write("days.csv", "id,days\n2,1\n4,9"));
  await page.locator("[name=times]").setInputFiles(work.write("times.csv", "1,2026-10-11 09:00"));
  await markAgain();
  await see(page, "Extensions: the list differs from what you typed for Dee Park (4), which stays");

  // The rubric is edited. Full marks and none are carried over; Eli's 1 of 2 comes back.
  await open("mark");
  await drop(page.locator(".drop:has([name=rubric_files])"), work.write("rubric.yaml", EDITED));
  await markAgain();
  await desk.stop("SIGKILL");
  desk = await work.serve("--no-open");
  await page.goto(desk.address);
  await open("review");
  await see(page, "You gave 1 of 2 on “Uses clear names”");
  await review(["Eli Voss", "3"]);

  await open("finish");
  await drop(page.locator(".drop"), work.write("Grades.csv", worksheet(last, 10)));
  const filled = await downloadBy(button("Fill it in"));
  const expected = [
    graded(ANN, [1, 3, 1, 5]),
    graded(lateBob, [1, 3, 1, 5], 12 + 1),
    { ...graded(CY, [1, 3, 1, 5]), ...absent },
    graded(DEE, [1, 3, 0, 0], 12 + 3),
    graded(ELI, [1, 3, 0, 3]),
    FAY,
  ];
  assert.equal(fs.readFileSync(filled, "utf8"), worksheet(expected, 10));
  assert.deepEqual(faults, []);
});

// A teacher's whole job, from the platform's zip to the filled-in gradebook.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import {
  ANSWERS,
  MARKUP,
  RUBRIC,
  Workspace,
  downloadBy,
  drop,
  namesInTable,
  printed,
  see,
} from "./support.mjs";

/** @param {string[]} grades */
const worksheet = (...grades) =>
  "\uFEFFIdentifier,Full name,Grade,Maximum Grade,Last modified (grade)\r\n" +
  ["One", "Two", "Thrée", "Four", "Five"]
    .map((name, at) => `Participant ${101 + at},Student ${name},${grades[at] ?? ""},6.00,-\r\n`)
    .join("");

test("a class goes from zip to gradebook, and decisions outlive the server", async (t) => {
  const work = new Workspace(t);
  const { page, faults } = await work.browse();
  let desk = await work.serve("--no-open");
  await page.goto(desk.address);
  assert.doesNotMatch(page.url(), /key/);

  await page.getByLabel("My own rubric").check();
  await drop(page.locator(".drop.own"), RUBRIC);
  await drop(page.locator(".drop:has([name=work])"), work.write("cut.zip", "PK\x03\x04 cut"));
  await page.getByRole("button", { name: "Mark the class" }).click();
  await see(page, /That did not work: cut\.zip/);
  await drop(page.locator(".drop:has([name=work])"), work.zip("Year 9.zip", ANSWERS));
  await page.getByRole("button", { name: "Mark the class" }).click();
  await see(page, "Year 9 · from Moodle");
  await see(page, "4 of 4 shown");
  assert.ok((await namesInTable(page)).includes(`Student ${MARKUP}`));

  await page.getByRole("link", { name: "Review the doubtful marks" }).click();
  await see(page, "Question 1 of 3");
  await page.keyboard.press("y");
  await see(page, `Saved: 2 marks on names for Student ${MARKUP}.`);
  await page.keyboard.press("u");
  await see(page, "Question 1 of 3");
  await page.keyboard.press("n");
  await see(page, "2 students have this same evidence");
  await page.keyboard.press("y");
  await see(page, "Question 1 of 1");
  await page
    .getByLabel("A note to the student", { exact: true })
    .pressSequentially("x says nothing\n");
  await page.keyboard.press("1");
  await see(page, "Nothing is left to review");

  await page.getByRole("link", { name: "Class", exact: true }).click();
  await page.locator(".register").getByRole("link", { name: "Student Thrée" }).click();
  await see(page, "2 / 6");
  await page.getByLabel("Your comment").fill("Nearly there.");
  await see(page, "Your comment is saved.");
  await page.getByLabel("Marks for doubles").fill("1.5");
  await page.keyboard.press("Enter");
  await see(page, "3.5 / 6");

  await desk.stop("SIGKILL");
  desk = await work.serve("--no-open");
  await page.goto(desk.address);
  await page.getByRole("link", { name: "Year 9" }).click();
  await page.locator(".register").getByRole("link", { name: "Student Thrée" }).click();
  await see(page, "3.5 / 6");
  assert.equal(await page.getByLabel("Your comment").inputValue(), "Nearly there.");
  assert.equal(await page.getByLabel("Note on names").inputValue(), "x says nothing");

  await page.getByRole("link", { name: "Finish" }).click();
  await see(page, "Marks are ready for 4 students");
  await drop(page.locator(".drop"), work.write("Grades.csv", worksheet()));
  const filled = await downloadBy(page.getByRole("button", { name: "Fill it in" }));
  assert.equal(fs.readFileSync(filled, "utf8"), worksheet("6", "6", "3.5", "0"));
  await see(page, "Wrote 4 marks");

  const feedback = await downloadBy(page.getByRole("link", { name: "Download all feedback" }));
  execFileSync("python3", ["-m", "zipfile", "-e", feedback, work.path("feedback")]);
  const sheet = fs.readFileSync(work.path("feedback/Student Thrée (103).html"), "utf8");
  assert.match(sheet, /Nearly there\..*x says nothing/s);
  const moodle = await downloadBy(page.getByRole("button", { name: "Moodle’s feedback zip" }));
  assert.match(fs.readFileSync(moodle, "utf8"), /Student One_101_assignsubmission_file_/);

  await page.getByRole("link", { name: "Print all feedback" }).click();
  await see(page, "Each starts a new page");
  assert.equal((await printed(page)).length, 4);

  assert.equal(await desk.stop(), 0);
  const results = fs.readFileSync(work.path("data/grader/classes/Year 9/results.json"), "utf8");
  /** @type {{total: number}[]} */
  const students = JSON.parse(results).students;
  assert.deepEqual(
    students.map(({ total }) => total),
    [6, 6, 3.5, 0],
  );
  assert.deepEqual(faults, []);
});

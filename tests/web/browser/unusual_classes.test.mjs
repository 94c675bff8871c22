// The desk with a class that is anonymous, has an absentee, is damaged or comes in a rare archive.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { RUBRIC, Workspace, see } from "./support.mjs";

test("unusual classes at the desk", async (t) => {
  const work = new Workspace(t);
  work.write("class/quillon.py", 'print("Quillon has", len("Quillon"), "letters")\ninput()\n');
  work.write("roster.csv", "id\nquillon\nabsent\n");
  work.grader("mark", RUBRIC, "class", "-o", "classes/named", "--roster", "roster.csv");
  work.grader("mark", RUBRIC, "class", "-o", "classes/hidden", "--anonymous");
  work.write("classes/broken/marks.db", "x".repeat(200));
  const { address } = await work.serve("classes", "--no-open");
  const { page, faults } = await work.browse();
  /** @param {string} path */
  const open = (path) => page.goto(new URL(`/classes/${path}`, address).href);
  /** @param {string} name */
  const studentsOf = (name) =>
    JSON.parse(fs.readFileSync(work.path(`classes/${name}/results.json`), "utf8")).students;

  await t.test("a damaged class is listed with its fault, beside the others", async () => {
    await page.goto(address);
    await see(page, "this file is damaged");
    await see(page, "2 students");
  });

  await t.test("a student who handed in nothing is marked by hand", async () => {
    await open("named/students/absent");
    await see(page, "Nothing was handed in.");
    await page.getByLabel("Marks for doubles").fill("2");
    await page.getByLabel("Marks for doubles").press("Enter");
    await see(page, "You marked this by hand.");
    assert.match(await page.locator(".score").innerText(), /2 \/ 6/);
  });

  await t.test("an anonymous answer plays as it was written, and tells no name", async () => {
    await open(`hidden/students/${studentsOf("hidden")[0].id}`);
    await page.getByRole("button", { name: "Run the program" }).click();
    await page.getByRole("log").getByText("Anonymous has 7 letters").waitFor();
    assert.doesNotMatch(await page.content(), /quillon/i);
  });

  await t.test("any archive that the command takes is a class", async () => {
    work.write("class/second.py", "print(1)\n");
    execFileSync("tar", ["-cJf", "packed.txz", "class"], { cwd: work.folder });
    await open("named/mark");
    await page.locator("input[name=work]").setInputFiles(work.path("packed.txz"));
    await page.getByRole("button", { name: "Mark again" }).click();
    await page.getByRole("link", { name: "second", exact: true }).waitFor();
  });

  assert.deepEqual(faults, []);
});

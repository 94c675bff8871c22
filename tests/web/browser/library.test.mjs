// A rubric is doubted, taught in Review, tried on its class, and passed on from the library.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { MARKUP, Workspace, checkAccessible, downloadBy, marksInTable, see } from "./support.mjs";

const RELEASED = new URL("../../../fixtures/records/desk-format-1", import.meta.url);
const RUBRIC = `format: 1
id: hints
title: Hints
total: 3
reference: ../model.py
repair: false
inputs: {guess: {usually: 5}}
sections:
  - id: all
    criteria:
      - {id: low, title: Says too low, marks: 1, given: {guess: 30}, says: too_low}  # Mine
      - {id: asks, title: Asks, marks: 1, asks: guess}
      - {id: bye, title: Says goodbye, marks: 1, dialogue: [send: "30", expect: Goodbye]}
`;
/** @param {string[]} lines */
const saying = (...lines) => `input("Guess: ")\nprint(${JSON.stringify(lines.join("\n"))})\n`;

test("a rubric learns from its class", async (t) => {
  const work = new Workspace(t);
  const rubric = work.write("week/rubric.yaml", RUBRIC);
  work.write("model.py", saying("Too low", "Goodbye"));
  ["ann", "bob", "cat"].forEach((name) => work.write(`class/${name}.py`, saying("Cheese!", "Bye")));
  work.write("class/dan.py", saying(`Chalk ${MARKUP}`, "Bye"));
  work.write("class/eve.py", saying("Too low", "Goodbye"));
  fs.cpSync(RELEASED, work.path("classes"), { recursive: true });
  const summary = work.grader("mark", rubric, "class", "-o", "classes/7B").toString();
  const { address } = await work.serve("classes", "--no-open");
  const { page, faults } = await work.browse();
  /** @param {string} path */
  const open = (path) => page.goto(new URL(path, address).href);
  /** @param {string} name */
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  /** @param {string | RegExp} name */
  const follow = (name) => page.getByRole("link", { name }).first().click();
  await page.goto(address);

  await t.test("the command and the desk doubt it, and one click teaches it", async () => {
    assert.match(summary, /4 of 5 answers lost bye/);
    await open("/classes/7B/");
    await see(page, "3 answers say “Cheese!”");
    await follow("Teach it these words");
    await see(page, `Chalk ${MARKUP.replace("1", "#")}`);
    await checkAccessible(page);
    await page.getByRole("button", { name: "Keep in the rubric" }).first().click();
    await see(page, "as version 2. That settles 3 marks.");
    assert.equal(fs.readFileSync(rubric, "utf8"), RUBRIC);
  });

  await t.test("a decision is kept, and can be undone", async () => {
    await follow(/^Review/);
    await see(page, "Always give this mark for these words");
    await checkAccessible(page);
    for (const undo of [true, false]) {
      await see(page, "Question 1 of 1");
      await page.keyboard.press("a");
      await page.keyboard.press("n");
      await see(page, "Saved: 0 marks on low for dan. Kept in the rubric, as version 3.");
      if (undo) {
        await page.locator("#toasts").getByRole("button", { name: "Undo" }).click();
      }
    }
  });

  await t.test("an edit shows who gains and loses, and alters no mark", async () => {
    await open("/classes/7B/");
    const marks = await marksInTable(page);
    await press("change the line");
    await see(page, "This is the very rubric that 7B is marked by.");
    const draft = new URL(page.url()).pathname;
    await open(`${draft}/text`);
    const source = page.locator("main textarea");
    await source.fill((await source.inputValue()).replace("expect: Goodbye", "expect: Bye"));
    await source.blur();
    await see(page, "Gain: 4");
    await see(page, "Loses bye.");
    await open("/classes/7B/");
    assert.deepEqual(await marksInTable(page), marks);
  });

  await t.test("next year's class is not asked about, with an exported copy", async () => {
    await follow("Rubrics");
    await see(page, "version 1"); // The released desk's.
    await checkAccessible(page);
    await follow(/^Hints/);
    await see(page, "Kept a decision on low.");
    await checkAccessible(page);
    const zip = work.path("hints.zip");
    fs.copyFileSync(await downloadBy(page.getByRole("link", { name: "Export it" })), zip);
    work.unzip(zip, "exported");
    assert.match(fs.readFileSync(work.path("exported/hints/rubric.yaml"), "utf8"), /# Mine/);
    work.grader("verify", "exported/hints");
    assert.doesNotMatch(
      work.grader("mark", "exported/hints", "class", "-o", "next").toString(),
      /review/,
    );
    work.unzip(await downloadBy(page.getByRole("link", { name: "Hand it out" })), "out");
    assert.deepEqual(fs.readdirSync(work.path("out/hints-check")), [
      "reference-answers.txt",
      "rubric.yaml",
    ]);
    await follow("Rubrics");
    await page.locator("[name=rubric_files]").setInputFiles(zip);
    await press("Add it to the library");
    await see(page, "as version 4.");
  });

  await t.test("an earlier version is brought back, tried and copied", async () => {
    await press("Bring back version 1");
    await see(page, "Version 1 is the newest again.");
    await page.getByLabel("The class to try it on").selectOption("7B");
    await see(page, "Use it for this class");
    assert.deepEqual(await page.locator(".shifts a").allTextContents(), ["ann", "bob", "cat"]);
    await checkAccessible(page);
    await press("Make a copy");
    await see(page, "A copy of “Hints”.");
    await follow("Mark a class with it");
    assert.ok(await page.getByRole("radio", { name: "Hints (copy)" }).isChecked());
  });

  assert.deepEqual(faults, []);
});

// A class is marked by hand from a mark scheme alone.
import assert from "node:assert/strict";
import test from "node:test";
import { MARKUP, RIGHT, WRONG, Workspace, checkAccessible, drop, see } from "./support.mjs";

const SHEET = `Doubling

Part 1: Asking

• Ask for a number.
• Show ${MARKUP} twice.

2 marks

Part 2: Good style (3 marks)

Use clear names.

Example run:

Number: 4
Twice that is 8

Total: 6 marks
`;

test("a mark scheme in place of a rubric", async (t) => {
  const work = new Workspace(t);
  const desk = await work.serve("--no-open");
  const { page, faults } = await work.browse();
  const start = async () => {
    await page.goto(desk.address);
    await page.getByRole("radio", { name: "My mark scheme" }).check();
  };
  const pasted = page.getByLabel("Or paste it");
  const zone = page.locator(".drop:has([name=scheme_file])");

  await t.test("a document with no marks is refused with the cure", async () => {
    await start();
    await drop(zone, work.write("letter.txt", "Dear parents,\n"));
    await see(page, "no marks were found");
  });

  await t.test("a dropped table is shown as it was read", async () => {
    await drop(zone, work.write("Loops.csv", "Criterion,Marks\nIt loops,2\nIt stops,1\n"));
    await see(page, "“Loops”: 3 marks.");
    await see(page, "It stops");
  });

  await t.test("a pasted worksheet is shown with its doubts, and marks the class", async () => {
    await start();
    await pasted.fill(SHEET);
    await pasted.blur();
    await see(page, "“Doubling”: 5 marks.");
    await see(page, `Show ${MARKUP} twice.`);
    await see(page, "The document gives a total of 6");
    await checkAccessible(page);
    const answers = [work.write("ann.py", RIGHT), work.write("bob.py", WRONG)];
    await drop(page.locator(".drop:has([name=work])"), ...answers);
    await see(page, "Who gets what");
    await page.getByRole("checkbox", { name: "These are my marks" }).check();
    await page.getByRole("button", { name: "Mark the class" }).click();
    await page
      .getByRole("link", { name: /^Review/ })
      .first()
      .click();
    await see(page, "Is the mark earned for this: Ask for a number?");
    await page.keyboard.press("y");
    await see(page, "Saved: 1 mark on asking-1");
  });

  await t.test("it is offered for the next class", async () => {
    await page.goto(desk.address);
    await page.getByRole("radio", { name: "Doubling 5 marks" }).check();
  });

  assert.deepEqual(faults, []);
});

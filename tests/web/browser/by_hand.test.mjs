// Marking by hand: no key decides what was not seen, and nothing that is typed is lost.
import assert from "node:assert/strict";
import test from "node:test";
import { Workspace, checkAccessible, see } from "./support.mjs";

const RUBRIC = `format: 1
id: greeting
title: Say goodbye
total: 6
facts:
  farewell: {say: [Goodbye for now], maybe: [toodle]}
sections:
  - id: all
    title: All of it
    criteria:
      - {id: asks, title: Asks for a name, marks: 1, dialogue: [waits: true]}
      - {id: leaves, title: Says goodbye, marks: 2, dialogue: [send: Kit, says: farewell]}
      - {id: style, title: Reads well, marks: 3, review: "Is it tidy?"}
`;
const ANSWERS = {
  ann: 'name = input("Name? ")\nprint("Toodle pip!")\n',
  bob: 'who = input("Who are you? ")\nwords = "toodle  pip"\nprint(words)\n',
  cat: 'input("Name? ")\nprint("Toodle-oo, then")\n',
  dan: 'input("Name? ")\nprint("Goodbye for now")\n',
};

test("marking by hand", async (t) => {
  const work = new Workspace(t);
  Object.entries(ANSWERS).forEach(([name, code]) => work.write(`class/${name}.py`, code));
  work.grader("mark", work.write("rubric/rubric.yaml", RUBRIC), "class", "-o", "classes/out");
  let desk = await work.serve("classes", "--no-open");
  const { page, faults } = await work.browse();
  await page.goto(desk.address);
  /** @param {string} path */
  const open = (path, tab = page) => tab.goto(new URL(`/classes/out/${path}`, desk.address).href);
  const toReview = async () => Number(await page.locator("nav .tag").innerText());
  const note = page.getByLabel("A note to the student", { exact: true });
  const comment = page.getByLabel("Your comment");

  await t.test("students with the same unusual wording are one question", async () => {
    await open("review");
    await see(page, "Question 1 of 6");
    const ticks = await page.locator(".together label").allInnerTexts();
    assert.deepEqual(
      ticks.map((name) => name.trim()),
      ["ann", "bob"],
    );
    assert.doesNotMatch(await page.locator(".question").innerText(), /your (program|teacher)/i);
    await checkAccessible(page);
  });

  await t.test("a short window shows who is decided, and keeps an untick and a note", async () => {
    await page.setViewportSize({ width: 1280, height: 650 });
    for (const part of [".together legend", ".together li:last-child", ".verdicts"]) {
      const box = await page.locator(part).boundingBox();
      assert.ok(box && box.y > 0 && box.y + box.height <= 650, part);
    }
    await page.getByRole("checkbox", { name: "ann" }).uncheck();
    await note.fill("Quaint.");
    await page.getByRole("link", { name: "Show the work of bob" }).click();
    await see(page, "words = ");
    await page.keyboard.press("j");
    await see(page, "Question 2 of 6");
    await page.keyboard.press("k");
    await see(page, "Question 1 of 6");
    assert.equal(await page.getByRole("checkbox", { name: "ann" }).isChecked(), false);
    assert.equal(await note.inputValue(), "Quaint.");
    await page.keyboard.press("y");
    await see(page, "Saved: 2 marks on leaves for bob.");
    assert.equal(await note.inputValue(), "");
  });

  await t.test("typing on after a program has ended decides nothing", async () => {
    const before = await toReview();
    await page.getByRole("button", { name: "Run the program" }).click();
    await page.locator("[name=send]:enabled").waitFor();
    await page.keyboard.type("Kit\n");
    await see(page, "The program has ended.");
    await page.keyboard.type("n\ny\n1\nu\n", { delay: 30 });
    await page.reload();
    assert.equal(await toReview(), before);
  });

  await t.test("a double click is one decision, however slow", async () => {
    const before = await toReview();
    await page.getByRole("button", { name: "Earned" }).click();
    await see(page, "Saved: 2 marks on leaves for ann.");
    await page.getByRole("button", { name: "Earned" }).hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await see(page, "Toodle-oo");
    await page.reload();
    assert.equal(await toReview(), before - 2);
  });

  await t.test("Y, J, U shows the question that was undone", async () => {
    await page.keyboard.press("y");
    await see(page, "Saved: 2 marks on leaves for cat.");
    await page.keyboard.press("j");
    await see(page, "Question 2 of 4");
    await page.keyboard.press("u");
    await see(page, "Undone: leaves for cat.");
    assert.match(await page.locator(".question header").innerText(), /^cat .*Says goodbye/s);
  });

  await t.test("part marks come from the keyboard", async () => {
    await page.keyboard.type("p0,25\n");
    await see(page, "Saved: 0.25 marks on leaves for cat.");
    await page.keyboard.press("h");
    await see(page, "Saved: 1.5 marks on style for ann.");
  });

  await t.test("a whole student is marked with keys, and no Save button", async () => {
    await open("students/dan");
    assert.equal(await page.getByRole("button", { name: /^Save/ }).count(), 0);
    await page.keyboard.type("meTidy enough.\n7");
    await see(page, "Not saved: give a number from 0 to 3.");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("2.5");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("h");
    await see(page, "4.5 / 6");
    await page.reload();
    assert.equal(await page.getByLabel("Note on style").inputValue(), "Tidy enough.");
    await checkAccessible(page);
  });

  await t.test("what is typed just before leaving is saved", async () => {
    await page.getByLabel("Marks for style").fill("3");
    await page.keyboard.press("k");
    await see(page, "Student 3 of 4");
    await page.getByLabel("Note on style").fill("No mark yet.");
    await open("students/bob");
    await page.getByLabel("Marks for asks").fill("0.5");
    await open("students/dan");
    await see(page, "5 / 6");
    await open("students/bob");
    await see(page, "2.5 / 6");
  });

  await t.test("a decision for everyone keeps their notes, and says what it replaces", async () => {
    await open("review");
    await page.getByText("Decide a criterion for everyone").click();
    await page.locator("[name=whom]").selectOption("all");
    await page.getByRole("spinbutton").fill("2");
    await page.getByLabel("A note to the students").fill("Use functions.");
    await page.getByRole("button", { name: "Decide for them all" }).click();
    await see(page, "for 4 students. That replaces 2 marks of yours.");
    await open("students/cat");
    assert.equal(
      await page.getByLabel("Note on style").inputValue(),
      "No mark yet. Use functions.",
    );
  });

  await t.test(
    "a line of code takes a comment, which is offered again and is fed back",
    async () => {
      await open("students/bob");
      await page.keyboard.press("l");
      await page.keyboard.press("ArrowDown");
      await page.keyboard.type("\nPrint it directly.\n");
      await see(page, "Your comment is saved.");
      await page.locator("#bank option[value='Print it directly.']").waitFor({ state: "attached" });
      await page.reload();
      const box = page.getByLabel("Comment on bob.py, line 2");
      assert.equal(await box.inputValue(), "Print it directly.");
      await page.getByText("Comment bank").click();
      await checkAccessible(page);
      await open("students/ann");
      await page.getByText("Comment bank").click();
      await page.locator(".listing > div").first().click();
      await page.keyboard.type("Good name.\n");
      await comment.click();
      await page.getByRole("button", { name: "Print it directly.", exact: true }).click();
      await page.getByRole("link", { name: "See it as the student will" }).click();
      await see(page, "Your teacher says: Print it directly.");
      assert.match(
        await page.locator(".on-line").innerText(),
        /Line 1 of ann\.py\s+name = .*Good name\./s,
      );
    },
  );

  await t.test("comments that are written in two tabs are both kept", async () => {
    const other = await page.context().newPage();
    await open("students/dan");
    await open("students/dan", other);
    await comment.fill("Well done.");
    await see(page, "Your comment is saved.");
    await other.getByLabel("Your comment").fill("See me.");
    await see(other, "Both are kept.");
    assert.match(await other.getByLabel("Your comment").inputValue(), /Well done\.\s+See me\./);
    await other.close();
    await page.reload();
    assert.match(await comment.inputValue(), /Well done\.\s+See me\./);
  });

  await t.test("what is typed while the desk is down is saved when it is back", async () => {
    await open("students/cat");
    await desk.stop("SIGKILL");
    await comment.fill("Typed in the dark.");
    await see(page, "Not saved yet");
    await page.goto("about:blank");
    desk = await work.serve("classes", "--no-open");
    await page.goto(desk.address);
    await open("students/cat");
    await page.locator("#comment", { hasText: "Typed in the dark." }).waitFor();
  });

  assert.deepEqual(faults, []);
});

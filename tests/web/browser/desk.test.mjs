// Each page of the desk: what it does, and that anyone can use it.
import assert from "node:assert/strict";
import test from "node:test";
import {
  ANSWERS,
  MARKUP,
  ORIGINAL,
  RUBRIC,
  Workspace,
  checkAccessible,
  drop,
  namesInTable,
  printed,
  see,
} from "./support.mjs";

/** A blank picture of 900 by 300. */
const SCREENSHOT = Buffer.from("R0lGODlhAQABAAAAACH5BAEAAAAALAAAAAABAAEAAAIBAAA=", "base64");
SCREENSHOT.writeUInt16LE(900, 6);
SCREENSHOT.writeUInt16LE(300, 8);
const MORE_ANSWERS = {
  "Student Five_105_assignsubmission_file/main.py": ORIGINAL,
  "Student Six_106_assignsubmission_file/main.py": ORIGINAL.replaceAll("total", "answer"),
  "Student Seven_107_assignsubmission_file/screen.gif": SCREENSHOT,
  "Student Eight_108_assignsubmission_file/main.py": 'input("Number: ")\nprint("soon")\n',
  "Student Eight_108_assignsubmission_file/other.py": 'print(2 * int(input("Number: ")))\n',
};

test("the desk", async (t) => {
  const work = new Workspace(t);
  work.grader("mark", RUBRIC, work.zip("class.zip", { ...ANSWERS, ...MORE_ANSWERS }), "-o", "out");
  const { address } = await work.serve("out", "--no-open");
  const { page, faults } = await work.browse();
  /** @param {string} path */
  const open = (path) => page.goto(new URL(`/classes/out/${path}`, address).href);

  await t.test("opens at the class that it was given", async () => {
    await page.goto(address);
    await see(page, "8 of 8 shown");
    await page.locator(".mistake summary").first().click();
    await checkAccessible(page);
  });

  await t.test("plays an answer by hand, and shows its output as text", async () => {
    await open("students/105");
    await page.getByRole("button", { name: "Run the program" }).click();
    for (const [line, answer] of [
      ["many", "That is not whole"],
      ["8", "Twice that is 16"],
    ]) {
      await page.locator("[name=send]:enabled").waitFor();
      await page.getByLabel("A line to type").pressSequentially(`${line}\n`);
      await page.getByRole("log").getByText(answer).waitFor();
    }
    await see(page, "The program has ended.");
    await open("students/104");
    await page.getByRole("button", { name: "Run the program" }).click();
    await page.getByRole("log").getByText(`</script>${MARKUP}`).waitFor();
    assert.equal(await page.locator("main img").count(), 0);
    await checkAccessible(page);
  });

  await t.test("undoes and withdraws a mark, and keeps what is half typed", async () => {
    await open("students/103");
    await page.getByLabel("Note on names").fill("Half a thought");
    await page.getByLabel("Marks for doubles").fill("2");
    await page.keyboard.press("Enter");
    await see(page, "3 / 6");
    assert.equal(await page.getByLabel("Note on names").inputValue(), "Half a thought");
    await page.locator("summary", { hasText: "Doubles it" }).click();
    await page.getByRole("button", { name: "Withdraw my mark" }).click();
    await see(page, "1 / 6");
    await page.getByRole("button", { name: "Undo", exact: true }).click();
    await see(page, "3 / 6");
  });

  await t.test("shows a decision that was made at the command line", async () => {
    work.grader("decide", "out", "103", "doubles", "0.5");
    await open("students/103");
    await see(page, "1.5 / 6");
  });

  await t.test("flags a decision when another file is marked, and plays that file", async () => {
    await open("students/108");
    await page.getByLabel("Marks for asks").fill("0.5");
    await see(page, "0.5 / 6");
    await page.getByRole("button", { name: "Run the program" }).click();
    await page.locator("[name=send]:enabled").waitFor();
    await page.getByRole("button", { name: "Mark it" }).click();
    await see(page, "Marked again.");
    await see(page, "You gave 0.5 of 1 on “Asks for a number”");
    await page.getByLabel("Marks for asks").fill("1");
    await see(page, "4 / 6");
    await page.getByRole("button", { name: "Run the program" }).click();
    await page.locator("[name=send]:enabled").waitFor();
    await page.keyboard.type("4\n");
    await page.getByRole("log").getByText("8").waitFor();
  });

  await t.test("shows a picture beside its question, and at full size", async () => {
    await open("review");
    await page.getByAltText("The picture screen.gif").click();
    const picture = page.getByRole("dialog").getByRole("img");
    assert.equal((await picture.boundingBox())?.width, 900);
    await page.keyboard.press("y");
    await page.keyboard.press("Escape");
    await page.reload();
    await page.getByAltText("The picture screen.gif").waitFor();
  });

  await t.test("leaves out of a decision whoever is not ticked", async () => {
    await open("review");
    for (let skips = 1; (await page.locator(".together").count()) === 0; skips++) {
      await page.keyboard.press("j");
      await see(page, `Question ${skips + 1} of`);
    }
    await checkAccessible(page);
    await page.getByRole("checkbox", { name: "Student One" }).uncheck();
    await page.keyboard.press("n");
    await see(page, "Saved: 0 marks on names for Student Two.");
  });

  await t.test("decides a criterion for everyone", async () => {
    await page.getByText("Decide a criterion for everyone").click();
    const decide = page.getByRole("button", { name: "Decide for them all" });
    await page.getByRole("spinbutton").fill("3");
    await decide.click();
    await see(page, "give a number from 0 to 2");
    await page.getByRole("spinbutton").fill("2");
    await decide.click();
    await see(page, "Saved: 2 marks on names for 7 students.");
    await page.locator("[name=whom]").selectOption("all");
    await page.getByRole("spinbutton").fill("1");
    await decide.click();
    await see(page, "for 8 students.");
  });

  await t.test("sets a copy beside its original, unless it is starter code", async () => {
    await open("similar");
    await checkAccessible(page);
    await page.getByRole("link", { name: "Student Five and Student Six" }).click();
    await see(page, "All pairs");
    await checkAccessible(page);
    await page.getByRole("button", { name: "Match 1" }).click();
    assert.match(
      await page.locator(".side").first().locator(".chosen").first().innerText(),
      /def twice/,
    );
    assert.match(
      (await page.locator(".side").last().locator(".chosen").allInnerTexts()).join(),
      /answer/,
    );
    await open("similar");
    await page.getByLabel("Starter code").setInputFiles(work.write("given.py", ORIGINAL));
    await page.getByRole("button", { name: "Compare again" }).click();
    await page.getByRole("button", { name: "Remove given.py" }).waitFor();
    assert.equal(await page.getByRole("link", { name: "Student Five and" }).count(), 0);
  });

  await t.test("tells namesakes apart, on each printed sheet and when work is added", async () => {
    const twins = work.zip("twins.zip", {
      "Sam Hill_201_assignsubmission_file/main.py": "print(1)\n",
      "Sam Hill_202_assignsubmission_file/main.py": "print(2)\n",
    });
    work.grader("mark", RUBRIC, twins, "-o", "data/grader/classes/twins");
    await open("../twins/students/201");
    await page.getByLabel("Your comment").fill("Keep going.\n".repeat(90));
    await page.getByRole("link", { name: "Finish" }).click();
    await page.getByRole("link", { name: "Print all feedback" }).click();
    await see(page, "Each starts a new page");
    const whose = (await printed(page)).map((sheet) => /Sam Hill \((\d+)\)/.exec(sheet)?.[1]);
    assert.deepEqual(whose, ["201", "201", "202"]);
    await open("../twins/mark");
    await drop(page.locator(".drop:has([name=work])"), work.write("Sam Hill.py", "print(3)\n"));
    await page.getByRole("combobox", { name: "Sam Hill.py" }).selectOption("Sam Hill (202)");
  });

  await t.test("asks which column of a gradebook to fill", async () => {
    await open("finish");
    const book = work.write("book.csv", "Name,Mark 1,Mark 2\nStudent One,3,\n");
    await drop(page.locator(".drop"), book);
    await page.getByRole("button", { name: "Fill it in" }).click();
    await page.getByRole("combobox").selectOption("Mark 2");
    await page.getByRole("button", { name: "Fill it in" }).click();
    await see(page, "Wrote 1 mark into “Mark 2”");
    await checkAccessible(page);
  });

  await t.test("adds late work, and hides names when asked", async () => {
    await open("mark");
    await checkAccessible(page);
    const late = { "Student Nine_109_assignsubmission_file/main.py": ORIGINAL };
    await drop(page.locator(".drop:has([name=work])"), work.zip("late.zip", late));
    await page.getByRole("combobox", { name: "Student Nine" }).selectOption("A new student");
    await page.getByLabel("Hide students’ names").check();
    await page.getByRole("button", { name: "Mark again" }).click();
    await see(page, "9 of 9 shown");
    for (const path of ["", "review", "similar", "print"]) {
      await open(path);
      assert.doesNotMatch(await page.content(), /Student (One|Five|Seven|Nine)/);
    }
  });

  await t.test("has an accessible start, printout and apology", async () => {
    await checkAccessible(page);
    await open("students/nobody");
    await see(page, "This class has no such student.");
    await checkAccessible(page);
    await page.getByRole("link", { name: "Back to your classes" }).click();
    await page.getByText("Class list, deadline and grades").click();
    await checkAccessible(page);
  });

  await t.test("marks a folder by the rubric of an earlier class", async () => {
    work.write("Year 8/first/main.py", ORIGINAL);
    work.write("Year 8/second.py", ORIGINAL);
    await page.getByRole("radio", { name: "Double a number" }).check();
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: "or choose a folder" }).click(),
    ]);
    await chooser.setFiles(work.path("Year 8"));
    await see(page, "2 files");
    await page.getByRole("button", { name: "Mark the class" }).click();
    await see(page, "2 of 2 shown");
    assert.deepEqual(await namesInTable(page), ["first", "second"]);
    assert.match(page.url(), /classes\/Year%208/);
  });

  assert.deepEqual(faults, []);
});

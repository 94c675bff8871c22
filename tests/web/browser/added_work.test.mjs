// The second evening: late work, worksheets, corrections, and the doubts before a gradebook.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { DEADLINE, download, worksheet } from "./moodle.mjs";
import {
  RIGHT,
  RUBRIC,
  WRONG,
  Workspace,
  checkAccessible,
  downloadBy,
  drop,
  marksInTable,
  see,
} from "./support.mjs";

const ANN = { id: 1, name: "Ann Lee", day: 14 };
const BOB = { id: 2, name: "Bob Roy", day: 12 };
const CY = { id: 3, name: "Cy Dunn" };
const DEE = { id: 4, name: "Dee Park" };

test("adding work to a class", async (t) => {
  const work = new Workspace(t);
  const zip = work.zip("Year 9.zip", download([ANN, RIGHT], [BOB, WRONG]));
  const { address } = await work.serve("--no-open");
  const { page, faults } = await work.browse();
  await page.goto(address);
  /** @param {string} path */
  const open = (path) => page.goto(new URL(`/classes/Year 9/${path}`, address).href);
  /** @param {string} name */
  const button = (name) => page.getByRole("button", { name, exact: true });
  const workZone = page.locator(".drop:has([name=work])");
  /** @param {string[]} files */
  const add = async (...files) => {
    await open("mark");
    await drop(workZone, ...files);
  };
  const markAgain = async () => {
    await button("Mark again").click();
    await see(page, /\d of \d shown/);
    return marksInTable(page);
  };
  const classNow = async () => {
    await open("");
    return marksInTable(page);
  };
  /** @param {string} text */
  const dropGradebook = async (text) => {
    await open("finish");
    await drop(page.locator(".drop"), work.write("Grades.csv", text));
  };
  const fill = async () => fs.readFileSync(await downloadBy(button("Fill it in")), "utf8");

  await t.test("shows who gets what before anything is marked", async () => {
    await page.getByLabel("My own rubric").check();
    await drop(page.locator(".drop.own"), RUBRIC);
    await drop(workZone, zip);
    await see(page, "Who gets what: 2 hand-ins from Moodle");
    await page.getByText("Class list, deadline and grades").click();
    await page.getByLabel("Deadline").first().fill(DEADLINE);
    await page.getByLabel("Late penalty").fill("1/day");
    await button("Mark the class").click();
    await see(page, "No penalty, as the hand-in time is unknown");
    await open("review");
    await page.keyboard.press("y");
    await see(page, "for Ann Lee.");
    await page.keyboard.press("y");
    await see(page, "Nothing is left to review");
  });

  await t.test("the worksheet's times give the penalties", async () => {
    await dropGradebook(worksheet([ANN, BOB, CY, DEE]));
    await see(page, "No penalty, as the hand-in time is unknown");
    await page.getByLabel("Work out the late penalties from it").check();
    await checkAccessible(page);
    assert.equal(
      await fill(),
      worksheet([{ ...ANN, grade: "4" }, { ...BOB, grade: "3" }, CY, DEE]),
    );
  });

  await t.test("a corrected zip and then the newer worksheet give the new time", async () => {
    await add(work.zip("again.zip", download([ANN, `${RIGHT}# tidied\n`])));
    await see(page, "Replaces their work");
    await markAgain();
    await see(page, "its hand-in time is the old one");
    await add(work.write("newer.csv", worksheet([{ ...ANN, day: 16 }, BOB, CY, DEE])));
    await see(page, "newer.csv was read as the class list");
    assert.equal((await markAgain())["Ann Lee"], "2");
  });

  await t.test("the final mark is the headline, and what is sorted by", async () => {
    const row = page.getByRole("row", { name: "Ann Lee" });
    assert.deepEqual(await row.locator(".tag").allInnerTexts(), ["Late: −4", "Work changed"]);
    await button("Mark").dblclick();
    assert.deepEqual(Object.keys(await marksInTable(page)).slice(0, 2), ["Bob Roy", "Ann Lee"]);
    for (const path of ["students/1", "print?student=1"]) {
      await open(path);
      assert.match(await page.locator(".score").innerText(), /^2 \/ 6\s+6 earned, less 4/);
      assert.doesNotMatch(await page.locator("main").innerText(), /Full marks/);
    }
  });

  await t.test("asks whose a lone file is, and marks nothing until it is told", async () => {
    await add(work.write("main.py", RIGHT));
    await see(page, "Whose is this?");
    await button("Mark again").click();
    await see(page, "Nothing is marked yet.");
    await page.getByRole("combobox", { name: "main.py" }).selectOption("Cy Dunn");
    await drop(page.locator(".drop:has([name=rubric_files])"), RUBRIC);
    await page.locator(".owner option[selected]").waitFor({ state: "attached" });
    await checkAccessible(page);
    const marks = await markAgain();
    assert.deepEqual(marks, { "Ann Lee": "2", "Bob Roy": "3", "Cy Dunn": "4", "Dee Park": "–" });
  });

  await t.test("a folder of one student's files is one question", async () => {
    work.write("late/main.py", `import helper\n${WRONG}`);
    work.write("late/helper.py", "TWO = 2\n");
    await open("mark");
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button("or choose a folder").click(),
    ]);
    await chooser.setFiles(work.path("late"));
    await page.getByRole("combobox", { name: /^late/ }).selectOption("Dee Park");
    const marks = await markAgain();
    assert.deepEqual(marks, { "Ann Lee": "2", "Bob Roy": "3", "Cy Dunn": "4", "Dee Park": "1" });
  });

  await t.test("two zips go to their students, and another class's is asked about", async () => {
    const before = await marksInTable(page);
    await add(work.zip("a.zip", download([BOB, RIGHT])), work.zip("b.zip", download([CY, WRONG])));
    await see(page, "Who gets what: 2 hand-ins");
    const names = await page.locator(".destinations b").allInnerTexts();
    assert.deepEqual(names, ["Bob Roy", "Cy Dunn"]);
    const others = download(
      [{ id: 71, name: "Xan Oak" }, RIGHT],
      [{ id: 72, name: "Yul Elm" }, RIGHT],
    );
    await add(work.zip("Year 10.zip", others));
    await see(page, "it may be another class's work");
    await page.getByLabel("One answer for all 2").selectOption("Leave them out");
    assert.deepEqual(await markAgain(), before);
  });

  await t.test("students are split, renamed, merged and removed, and each is undone", async () => {
    const before = await classNow();
    await open("students/4/correct");
    await checkAccessible(page);
    await page.getByLabel("Whose the work is").selectOption("A new student");
    await page.getByLabel("The new student’s name").fill("Eli");
    await page.getByRole("checkbox", { name: "helper.py" }).check();
    await button("Split off the ticked files").click();
    await see(page, "helper.py went from Dee Park to Eli.");
    await page.getByRole("link", { name: "Correct this student" }).click();
    await page.getByLabel("Their name", { exact: true }).fill("Eli Voss");
    await button("Rename").click();
    await page.getByRole("heading", { name: "Eli Voss", exact: true }).waitFor();
    await page.getByRole("link", { name: "Correct this student" }).click();
    await page.getByLabel("The same student as").selectOption("Dee Park (4)");
    await button("Merge").click();
    await see(page, "Eli Voss was merged into Dee Park.");
    assert.deepEqual(await classNow(), before);
    await open("students/2/correct");
    await button("Remove them").click();
    await see(page, "Bob Roy was removed.");
    assert.deepEqual(Object.keys(await marksInTable(page)), ["Ann Lee", "Cy Dunn", "Dee Park"]);
    await button("Undo").click();
    await see(page, "Undone: Bob Roy was removed.");
    await see(page, /Ann Lee: the (hand-in time|class|late|deadline)/);
    await checkAccessible(page);
    await button("Undo: Eli Voss was merged into Dee Park").click();
    await see(page, "Undone: Eli Voss was merged");
    const marks = await classNow();
    assert.deepEqual([marks["Bob Roy"], Object.keys(marks).at(-1)], ["3", "Eli Voss"]);
  });

  await t.test("work that the command could not place waits for its student", async () => {
    const stray = work.write("solution.py", `${RIGHT}# mine\n`);
    work.grader("mark", RUBRIC, stray, "-o", "data/grader/classes/Year 9");
    await open("finish");
    await page.getByRole("link", { name: "Say whose it is" }).click();
    await page.getByLabel("Whose solution is").selectOption("Dee Park (4)");
    await checkAccessible(page);
    await button("Mark it as theirs").click();
    await see(page, "Every hand-in has its student.");
    assert.equal((await classNow())["Dee Park"], "4");
  });

  await t.test("a file is given to a student from their own page", async () => {
    await open("students/3/correct");
    await drop(workZone, work.write("emailed.py", WRONG));
    await button("Mark it as theirs").click();
    await see(page, "was given to Cy Dunn.");
    await see(page, "1 / 6");
  });

  await t.test("asks before a gradebook of another maximum, or another assignment's", async () => {
    const rows = [{ ...ANN, day: 16 }, BOB];
    await dropGradebook(worksheet(rows, 100));
    await see(page, "The column is out of 100 and the marks are out of 6");
    await page.getByLabel("Scale the marks").check();
    await page.getByLabel("Give them no late penalty").check();
    assert.equal(
      await fill(),
      worksheet(
        [
          { ...rows[0], grade: "33.33" },
          { ...BOB, grade: "50" },
        ],
        100,
      ),
    );

    const canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Essay on rivers (77)\n";
    await dropGradebook(`${canvas}    Points Possible,,,,,6\n"Lee, Ann",1,,ann,A,5\n`);
    await see(page, "which may be another assignment's");
    await see(page, "This replaces 1 different mark");
    assert.equal(await page.locator("form:has(.asked):invalid").count(), 1);
  });

  await t.test("says what is wrong in its own words", async () => {
    /** @param {RegExp} expected */
    const checkFailure = async (expected) => {
      await see(page, expected);
      assert.doesNotMatch(await page.locator(".failure").innerText(), /--|-o |\/tmp|grader \w+`/);
    };
    await dropGradebook("Name,Mark\nNo One,\n");
    await checkFailure(/Grades\.csv, line 2: no row matches/);
    await add(work.write("cut.zip", "PK\x03\x04 cut"));
    await checkFailure(/That did not work: cut\.zip/);
    await open("mark");
    await page.getByLabel("Deadline").first().fill("none");
    await button("Mark again").click();
    await checkFailure(/Late penalty: a penalty that grows with time needs a deadline/);
  });

  await t.test("a zip dropped with its worksheet is the class and its list", async () => {
    await open("..");
    await page.getByRole("radio", { name: "Double a number" }).check();
    await drop(workZone, zip, work.write("Grades.csv", worksheet([ANN, BOB, CY])));
    await button("Mark the class").click();
    await see(page, "3 of 3 shown");
    assert.deepEqual(await marksInTable(page), { "Ann Lee": "4", "Bob Roy": "1", "Cy Dunn": "–" });
  });

  await t.test("a run that was stopped stays unfinished until it is finished", async () => {
    const slowly = `${fs.readFileSync(RUBRIC, "utf8").replace("Double a", "Slow")}skip_pauses: false\n`;
    const slow = `import time\ntime.sleep(1.5)\n${RIGHT}`;
    const slowZip = work.zip("Slow.zip", download([ANN, slow], [BOB, `${slow}\n`]));
    await open("..");
    await page.getByLabel("My own rubric").check();
    await drop(page.locator(".drop.own"), work.write("slowly.yaml", slowly));
    await drop(workZone, slowZip, work.path("Grades.csv"));
    await button("Mark the class").click();
    await button("Stop").click();
    await see(page, "The marking is unfinished");
    await open("../Slow/mark");
    await drop(workZone, work.zip("one.zip", download([CY, RIGHT])));
    await markAgain();
    assert.doesNotMatch(await page.locator(".register").innerText(), /Missing/);
    await open("../Slow/finish");
    await see(page, "The marking is unfinished: Ann Lee, Bob Roy.");
    await open("../Slow/mark");
    await drop(workZone, slowZip);
    assert.deepEqual(await markAgain(), { "Ann Lee": "4", "Bob Roy": "4", "Cy Dunn": "4" });
    assert.doesNotMatch(await page.locator("main").innerText(), /unfinished/);
  });

  assert.deepEqual(faults, []);
});

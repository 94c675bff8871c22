// The list of classes, the rubrics that the desk holds, and comparing with earlier classes.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { ORIGINAL, RIGHT, RUBRIC, Workspace, checkAccessible, drop, see } from "./support.mjs";

const WITH_MODEL = `${fs.readFileSync(RUBRIC, "utf8")}reference: model/double.py\n`;

test("classes and their rubrics", async (t) => {
  const work = new Workspace(t);
  const zip = work.zip("Year 9.zip", {
    "Ann Lee_1_assignsubmission_file/main.py": ORIGINAL,
    "Bob Roy_2_assignsubmission_file/main.py": RIGHT,
  });
  const { address } = await work.serve("--no-open");
  const { page, faults } = await work.browse();
  await page.goto(address);
  /** @param {string} path */
  const open = (path) => page.goto(new URL(`/classes/${path}`, address).href);
  /** @param {string} name */
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const rubricZone = page.locator(".drop:has([name=rubric_files])");
  const marks = () => page.locator(".register tbody b").allInnerTexts();

  await t.test("a rubric that fails its own model answer is said to", async () => {
    work.write("mine/rubric.yaml", WITH_MODEL.replace("expect: number", "expect: nubmer"));
    work.write("mine/model/double.py", RIGHT);
    await page.getByLabel("My own rubric").check();
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      press("or choose its folder"),
    ]);
    await chooser.setFiles(work.path("mine"));
    await see(page, /^rubric\.yaml:\d+:\d+: double\.py loses asks/);
    await drop(page.locator(".drop:has([name=work])"), zip);
    await page.getByLabel("Mark with it all the same").check();
    await checkAccessible(page);
    await press("Mark the class");
    await see(page, "2 of 2 shown");
    await see(page, "This rubric fails its own model answer");
    assert.deepEqual(await marks(), ["3", "3"]);
  });

  await t.test("an edit on disk needs dropping in, and the YAML file alone will do", async () => {
    const corrected = work.write("mine/rubric.yaml", WITH_MODEL);
    await open("");
    await page.getByRole("radio", { name: "Double a number" }).check();
    await drop(page.locator(".drop:has([name=work])"), zip);
    await page.getByLabel("A name for the class").fill("Year 10");
    await page.getByLabel("Mark with it all the same").check();
    await press("Mark the class");
    await see(page, "2 of 2 shown");
    await open("Year 9/mark");
    await see(page, "If you have edited yours since, drop it in again.");
    await press("Mark again");
    await see(page, "If you have edited the rubric, drop it in again");
    await open("Year 9/mark");
    await drop(rubricZone, corrected);
    await press("Mark again");
    await see(page, "2 of 2 shown");
    assert.deepEqual(await marks(), ["4", "4"]);
    assert.doesNotMatch(await page.content(), /fails its own/);
  });

  await t.test("Start offers the newest version, whichever class changed last", async () => {
    await open("Year 10/mark");
    await page.getByLabel("Grades").fill("Pass=3,Fail=0");
    await press("Mark again");
    await see(page, "2 of 2 shown");
    await open("");
    const offered = await page.getByRole("radio", { name: "Double a number" }).inputValue();
    assert.equal(fs.readFileSync(offered, "utf8"), WITH_MODEL);
  });

  await t.test("last year's class stays in the comparison, with its names", async () => {
    const old = work.zip("2029.zip", {
      "Wilma Ostrow_77_assignsubmission_file/main.py": ORIGINAL,
      "Xavi Puig_78_assignsubmission_file/main.py": "print(1)\n",
    });
    await open("Year 9/similar");
    await page.getByLabel("Zips of earlier classes").setInputFiles(old);
    await page.getByLabel("Compare with Year 10").check();
    await press("Compare again");
    await see(page, "Wilma Ostrow (2029.zip)");
    await page.getByLabel("Lowest likeness").fill("60");
    await press("Compare again");
    await page.locator("[name=least][value='60']").first().waitFor();
    await checkAccessible(page);
    await page.getByRole("link", { name: "Ann Lee and Wilma Ostrow" }).click();
    await see(page, "Ann Lee and Wilma Ostrow (2029.zip)");
  });

  await t.test("an anonymous class shows no name, of its own or of an earlier class", async () => {
    const telling = `# By annlee, with Bob Roy's help; thanks to Wilma, XaviPuig and Bobs\n${ORIGINAL}`;
    const anonymous = work.zip("Year 11.zip", {
      "Ida Marsh_11_assignsubmission_file/ida.py": telling,
      "Jo Kerr_12_assignsubmission_file/jo_task.py": `print("IdaMarsh1 and Kerrs")\n${RIGHT}`,
    });
    await open("");
    await page.getByRole("radio", { name: "Double a number" }).check();
    await page.getByText("Class list, deadline and grades").click();
    await page.getByLabel("Hide students’ names").check();
    await drop(page.locator(".drop:has([name=work])"), anonymous);
    await see(page, "Who gets what");
    const names = /\b(ann|lee|bobs?|roy|ida|jo|wilma)\b|annlee|xavi|puig|ostrow|marsh|kerr|jo_/i;
    assert.doesNotMatch(await page.locator(".outcome").innerHTML(), names);
    await press("Mark the class");
    await see(page, "2 of 2 shown");
    /** @param {string} selector */
    const links = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((link) => Reflect.get(link, "href")));
    const students = await links(".register tbody a");
    await open("Year 11/similar");
    await page.getByLabel("Zips of earlier classes").setInputFiles(work.path("2029.zip"));
    await page.getByLabel("Compare with Year 9").check();
    await page.getByLabel("Lowest likeness").fill("30");
    await press("Compare again");
    await see(page, "Compared again.");
    const pairs = await links("a.pair");
    assert.ok(pairs.length >= 2);
    const own = ["", "review", "review?at=2", "similar", "history", "finish", "print", "mark"];
    for (const url of [
      ...own.map((path) => new URL(`/classes/Year 11/${path}`, address).href),
      ...students.flatMap((student) => [student, `${student}/correct`]),
      ...pairs,
    ]) {
      await page.goto(url);
      assert.equal(names.exec(await page.content())?.[0], undefined, url);
    }
  });

  await t.test(
    "a class changes to another assignment's rubric, once that is confirmed",
    async () => {
      const other = WITH_MODEL.replace("id: doubling", "id: twice").replace("Double a", "Twice a");
      await open("");
      await page.getByLabel("Change Year 11").click();
      await page.getByRole("link", { name: "Change the rubric" }).click();
      await see(page, "The desk marks with its own copy");
      await drop(rubricZone, work.write("twice.yaml", other));
      await page.getByLabel("Change this class to it").check();
      await checkAccessible(page);
      await press("Mark again");
      await page.getByRole("heading", { name: "Twice a number" }).waitFor();
    },
  );

  await t.test("a class is listed with its date, and can be renamed", async () => {
    await open("");
    await see(page, /\d+ \w+ 20\d\d · 2 students · Double a number/);
    await page.getByLabel("Change Year 10").click();
    await page.getByLabel("A new name for Year 10").fill("Year 9");
    await page.keyboard.press("Enter");
    await see(page, "there is a class called “Year 9” already");
    await checkAccessible(page);
    await page.getByLabel("A new name for Year 10").fill("Set B");
    await page.keyboard.press("Enter");
    await see(page, "The class is now called Set B.");
    await open("Year 9/similar");
    await see(page, "Ann Lee (Set B)");
  });

  await t.test("deleting a class can be undone, until it is erased", async () => {
    const deleteIt = async () => {
      await page.getByLabel("Change Set B").click();
      await press("Delete");
      await see(page, "Deleted Set B.");
      assert.equal(await page.getByRole("link", { name: "Set B" }).count(), 0);
    };
    await open("");
    await deleteIt();
    await press("Undo");
    await see(page, "Set B is back.");
    await deleteIt();
    await page.getByText("Deleted classes").click();
    await press("Bring it back");
    await see(page, "Set B is back.");
    await deleteIt();
    await page.getByText("Deleted classes").click();
    await page.getByLabel("I will never need it").check();
    await press("Erase for good");
    await see(page, "Set B is gone for good.");
    assert.deepEqual(fs.readdirSync(work.path("data/grader/classes/.deleted")), []);
  });

  await t.test("a record that is lost comes back from its backup", async () => {
    fs.rmSync(work.path("data/grader/classes/Year 9/marks.db"));
    await open("");
    await see(page, "Its record is missing or empty");
    await press("Bring back the last backup");
    await see(page, "Year 9 is back");
    await open("Year 9/");
    assert.deepEqual(await marks(), ["4", "4"]);
  });

  assert.deepEqual(faults, []);
});

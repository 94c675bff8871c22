// The desk with a class that is anonymous, damaged or from an earlier release, or has odd hand-ins.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { RIGHT, RUBRIC, WRONG, Workspace, marksInTable, see } from "./support.mjs";

const RELEASED = new URL("../../../fixtures/records/desk-format-1", import.meta.url);

test("unusual classes at the desk", async (t) => {
  const work = new Workspace(t);
  work.write("class/quillon.py", 'print("Quillon has", len("Quillon"), "letters")\ninput()\n');
  work.write("roster.csv", "id\nquillon\nabsent\n");
  work.grader("mark", RUBRIC, "class", "-o", "classes/named", "--roster", "roster.csv");
  work.grader("mark", RUBRIC, "class", "-o", "classes/hidden", "--anonymous");
  work.write("classes/broken/marks.db", "x".repeat(200));
  fs.cpSync(RELEASED, work.path("classes"), { recursive: true });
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
    await page.getByRole("combobox", { name: "second" }).selectOption("A new student");
    await page.getByRole("button", { name: "Mark again" }).click();
    await page.getByRole("link", { name: "second", exact: true }).waitFor();
  });

  await t.test("a .txt file can be the program, and a picture is no part of the mean", async () => {
    work.write("odd/kit/game.txt", RIGHT);
    work.write("odd/kit/start.py", "print('see game.txt')\n");
    work.write("odd/lou.py", WRONG);
    work.write("odd/max.png", Buffer.from("\x89PNG\r\n\x1a\n\0\0", "latin1"));
    work.grader("mark", RUBRIC, "odd", "-o", "classes/odd");
    await open("odd/");
    await see(page, "Several files could be the program: kit");
    await open("odd/students/kit");
    await page.getByLabel("Mark this file").selectOption("game.txt");
    await page.getByRole("button", { name: "Mark it" }).click();
    await see(page, "4 / 6");
    work.grader("decide", "classes/odd", "kit", "names", "2");
    work.grader("decide", "classes/odd", "lou", "names", "0");
    await open("odd/");
    assert.deepEqual(await marksInTable(page), { kit: "6", lou: "1", max: "–" });
    await see(page, "The mean is 3.5, of 2 final marks");
    assert.equal(await page.locator(".mistake .bar rect").first().getAttribute("width"), "50%");
  });

  await t.test("a mended answer plays as mended, and a logic program has its prompt", async () => {
    work.write("played/slip.py", RIGHT.replace("* 2)", "* 2"));
    work.write("played/logic.pl", "double(X, Y) :- Y is 2 * X.\n");
    const rubric = work.write("mending/rubric.yaml", `${fs.readFileSync(RUBRIC)}mend: true\n`);
    work.grader("mark", rubric, "played", "-o", "classes/played");
    for (const [student, prompt, line, answer] of [
      ["slip", "Number:", "8", "Twice that is 16"],
      ["logic", "?-", "double(8, Y).", "Y = 16"],
    ]) {
      await open(`played/students/${student}`);
      await page.getByRole("button", { name: "Run the program" }).click();
      await page.getByRole("log").getByText(prompt).waitFor();
      await page.keyboard.type(`${line}\n`);
      await page.getByRole("log").getByText(answer).waitFor();
    }
  });

  await t.test("a class that the released desk kept opens whole", async () => {
    await open("Year 9/");
    assert.deepEqual(await marksInTable(page), {
      "Ann Lee": "3.5",
      "Bob Roy": "1",
      "Cy Dunn": "–",
    });
    await open("Year 9/students/2");
    assert.equal(await page.getByLabel("Your comment").inputValue(), "Nearly there.");
    await open("Year 9/students/1");
    assert.equal(await page.getByLabel("Note on names").inputValue(), "Mostly clear.");
    await see(page, "Grade Pass");
    await page.getByRole("button", { name: "Run the program" }).click();
    await page.getByRole("log").getByText("Number:").waitFor();
  });

  await t.test("the released routes take the released forms, and ask nothing", async () => {
    /**
     * @param {string} path
     * @param {Record<string, string | string[]>} fields A file is its name and its text.
     */
    const post = async (path, fields) => {
      const parts = Object.entries(fields).map(([field, value]) => [
        field,
        Array.isArray(value)
          ? { name: value[0], mimeType: "text/plain", buffer: Buffer.from(value[1]) }
          : value,
      ]);
      const url = new URL(`/classes/Year 9/${path}`, address).href;
      const response = await page.request.post(url, { multipart: Object.fromEntries(parts) });
      assert.ok(response.ok(), `${path}: ${await response.text()}`);
      return response.json();
    };
    const { undo } = await post("everyone", { criterion: "asks", whom: "all", marks: "0" });
    await post("undo", { batch: undo });
    await post("review", { criterion: "names", student: "2", marks: "1", note: "" });
    await post("students/2/decision", { criterion: "doubles", marks: "1", note: "Close." });
    await post("students/1/decision", { criterion: "names", withdraw: "yes" });
    await post("students/1/decision", { criterion: "names", marks: "2" });
    await post("students/2/comment", { comment: "Better." });
    await post("similar", { least: "10" });
    await post("mark", { work: ["3.py", WRONG], late_penalty: "none" });
    await open("Year 9/");
    await see(page, "3 of 3 shown");
    assert.deepEqual(await marksInTable(page), { "Ann Lee": "6", "Bob Roy": "3", "Cy Dunn": "1" });
    const book = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Ann Lee,5,60\n";
    const { download } = await post("gradebook", { gradebook: ["g.csv", book], scale: "on" });
    const get = (/** @type {string} */ path) => page.request.get(new URL(path, address).href);
    assert.equal(await (await get(download)).text(), book.replace(",5,", ",60,"));
    for (const path of [
      "progress",
      "similar/pair?a=2&b=3",
      "students/1/file?path=main.py",
      ...["feedback.zip", "marks.csv", "marks.xlsx"].map((name) => `downloads/${name}`),
    ]) {
      assert.equal((await get(`/classes/Year 9/${path}`)).status(), 200, path);
    }
  });

  assert.deepEqual(faults, []);
});

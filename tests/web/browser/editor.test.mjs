// A teacher goes from three documents to a marked class, and types no YAML.
import assert from "node:assert/strict";
import test from "node:test";
import { MARKUP, Workspace, checkAccessible, drop, marksInTable, see } from "./support.mjs";

const SHEET = "Tickets\n\nAsk for a number of tickets, from 1 to 20. Each costs 9.50.\n";
const SCHEME = `# Tickets

| id | criterion | marks |
|---|---|---|
| A | Asks again until the number of tickets is from 1 to 20 | 1 |
| B | Gets it right | 2 |
| C | Is tidy ${MARKUP} | 1 |
| D | Is handed in on time | 1 |
`;
const MODEL = `def cost_of(tickets):
    return tickets * 9.5

tickets = int(input("How many tickets? "))
while tickets < 1 or tickets > 20:
    print("That is not allowed")
    tickets = int(input("How many tickets? "))
print(f"The cost is {cost_of(tickets):.2f}")
`;
const STRICT = `format: 1
id: strict
total: 2
reference: model.py
fixed: [layout, names, order, questions, structure]
sections:
  - id: all
    criteria:
      - {id: asks, marks: 1, dialogue: [expect: How many tickets]}
      - {id: again, marks: 1, dialogue: [expect: How many tickets]}
`;

test("setting an assignment", async (t) => {
  const work = new Workspace(t);
  const desk = await work.serve("--no-open");
  const { page, faults } = await work.browse();
  /** @param {string} name */
  const zone = (name) => page.locator(`.drop:has([name=${name}])`);
  /** @param {string} id */
  const line = (id) => page.getByRole("group", { name: `Line ${id}`, exact: true });
  /** @param {string} name */
  const press = (name) =>
    page.locator("body:not([aria-busy])").getByRole("button", { name }).first().click();
  const model = work.write("model.py", MODEL);

  await t.test("a scheme that cannot be read gives its cure, and an empty form", async () => {
    await page.goto(desk.address);
    await page.getByRole("link", { name: "Set an assignment" }).click();
    await see(page, "The mark scheme");
    await drop(zone("scheme_file"), work.write("letter.txt", "Dear parents,\n"));
    await press("Make the rubric");
    await see(page, "no marks were found");
    await page.getByLabel("What earns the marks").fill("It runs");
    await press("Add the line");
    await see(page, "1 mark: 0 marked for you, 1 by hand");
    await page.getByText("Delete it").click();
    await press("Delete for good");
    await see(page, "A rubric that you start is kept here");
  });

  await t.test("the scheme's lines are listed, and proposals wait to be accepted", async () => {
    await drop(zone("sheet"), work.write("sheet.txt", SHEET));
    await drop(zone("scheme_file"), work.write("scheme.md", SCHEME));
    await drop(zone("model"), model);
    await checkAccessible(page);
    await press("Make the rubric");
    await line("A").getByText("Proposed").waitFor();
    await see(page, "5 marks: 0 marked for you, 5 by hand");
    for (const id of ["B", "C", "D"]) {
      const decline = line(id).getByRole("button", { name: "Decline" });
      if (await decline.isVisible()) {
        await decline.click();
        await page
          .locator("body:not([aria-busy])")
          .locator(line(id))
          .getByText("By hand")
          .waitFor();
      }
    }
    await press("Accept all");
    await line("A").getByText("Checked", { exact: true }).waitFor();
  });

  await t.test("a play with a click becomes a check", async () => {
    await line("B").locator("summary").click();
    await press("Play your answer");
    await page.getByLabel("What to type").fill("7");
    await page.keyboard.press("Enter");
    await page.locator(".played label", { hasText: "66.50" }).click();
    await checkAccessible(page);
    await press("Add this check");
    await line("B").locator(".check", { hasText: "66.5" }).first().waitFor();
  });

  await t.test("a function is picked, and a check is removed and brought back", async () => {
    await line("C").locator("summary").click();
    await press("Ready-made");
    await line("C").getByRole("button", { name: "Use this" }).first().waitFor();
    await press("Pick from its code");
    await press("function cost_of");
    await press("Use this");
    await line("C").getByRole("button", { name: "Remove the check" }).click();
    await line("C").getByText("By hand").waitFor();
    await press("Undo");
    await line("C").getByText("Checked", { exact: true }).waitFor();
  });

  await t.test("the text shows a fault at its line, and is kept as it was typed", async () => {
    await page.getByRole("link", { name: "Edit as text" }).click();
    const box = page.getByLabel("The rubric’s YAML");
    const text = (await box.inputValue()).replace("- id: D\n", "- id: D   # ask the office\n");
    await box.fill(`colour: red\n${text}`);
    await page.getByRole("button", { name: "Line 1", exact: true }).waitFor();
    await page.reload();
    assert.equal(await page.locator(".gutter .faulty").textContent(), "1");
    await checkAccessible(page);
    await box.fill(text);
    await see(page, "The text has no faults");
  });

  await t.test("lines are changed and removed, and a comment survives", async () => {
    await page.getByRole("link", { name: "Back to its lines" }).click();
    await page.getByLabel("What earns B").fill("The cost is right");
    await page.getByLabel("Marks for B").fill("3");
    await see(page, "6 marks: 5 marked for you, 1 by hand");
    await line("D").getByRole("button", { name: "Remove the line" }).click();
    await see(page, "5 marks: 5 marked for you, 0 by hand");
    const text = await (await page.request.get(`${page.url()}/text`)).text();
    assert.match(text, /# ask the office/);
    assert.match(text, /title: The cost is right/);
  });

  await t.test("it is found fair, and marks a class", async () => {
    await see(page, "none loses a mark");
    await press("Use it for a class");
    await see(page, "Your rubric is chosen");
    const reworded = MODEL.replaceAll("How many tickets?", "Tickets wanted:");
    const answers = [
      work.write("ann.py", reworded),
      work.write("bob.py", reworded.replace("> 20", "> 99")),
    ];
    await drop(zone("work"), ...answers);
    await see(page, "Who gets what");
    await press("Mark the class");
    await page.locator(".register.ready").waitFor();
    assert.deepEqual(await marksInTable(page), { ann: "5", bob: "4" });
  });

  await t.test("a rubric that is dropped in is found too strict, with a cure", async () => {
    await page.goto(desk.address);
    await page.getByRole("radio", { name: "My own rubric" }).check();
    await drop(zone("rubric_files"), work.write("rubric.yaml", STRICT), model);
    await page.getByRole("link", { name: "Line asks" }).first().click();
    await line("asks").getByText("Too strict.").waitFor();
    await line("again").getByText("The same check twice.").waitFor();
    await press("the sheet lays down the wording");
    await see(page, "could not be rewritten in any other way");
  });

  assert.deepEqual(faults, []);
});

// index.html and the feedback pages, opened from disk.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import {
  ANSWERS,
  MARKUP,
  RUBRIC,
  Workspace,
  checkAccessible,
  namesInTable,
  printed,
  see,
} from "./support.mjs";

test("the static report", async (t) => {
  const work = new Workspace(t);
  const zip = work.zip("class.zip", ANSWERS);
  work.grader("mark", RUBRIC, zip, "-o", "out");
  fs.renameSync(work.path("out"), work.path("memory stick"));
  const { page, faults } = await work.browse();
  await page.goto(pathToFileURL(work.path("memory stick/index.html")).href);

  await t.test("pictures the class", async () => {
    const spread = await page.locator(".histogram").getAttribute("aria-label");
    assert.equal(spread, "Totals: 1 student on 0, 1 student on 1, 2 students on 4");
    await see(page, "Under 4: more practice");
    const practice = page.locator("section", { hasText: "Who needs more practice" });
    assert.deepEqual(await practice.getByRole("link").allInnerTexts(), [
      `Student ${MARKUP} 0/6`,
      "Student Thrée 1/6",
    ]);
    const heat = page.getByRole("row", { name: "Student Thrée" }).locator(".heat");
    assert.deepEqual(await heat.allInnerTexts(), ["✓", "✗", "✗", "?"]);
    await checkAccessible(page);
  });

  await t.test("sorts, searches and narrows its table", async () => {
    await page.getByRole("button", { name: "Mark", exact: true }).click();
    assert.deepEqual((await namesInTable(page)).slice(0, 2), [
      `Student ${MARKUP}`,
      "Student Thrée",
    ]);
    await page.getByRole("searchbox").fill("THREE");
    assert.deepEqual(await namesInTable(page), ["Student Thrée"]);
    const mistake = page.locator(".mistake", { hasText: "Asks for a number" });
    await mistake.locator("summary").click();
    await mistake.getByRole("button").click();
    assert.deepEqual(await namesInTable(page), [`Student ${MARKUP}`]);
    await page.getByRole("button", { name: "Lost: Asks for a number" }).click();
    assert.equal((await namesInTable(page)).length, 4);
  });

  await t.test("leads to feedback that holds nothing hidden, and no one else", async () => {
    await page.locator(".register").getByRole("link", { name: "Student Thrée" }).click();
    await see(page, "This total is provisional");
    await see(page, "Turn the text into a number");
    assert.doesNotMatch(await page.content(), /7777|15554|Student One/);
    await checkAccessible(page);
  });

  await t.test("lays out one page of a class of 3,000, and sorts them all", async () => {
    const others = Array.from({ length: 2996 }, (_, at) => `${1000 + at},Pupil ${at + 1}\n`);
    const roster = work.write("roster.csv", `id,name\n${others.join("")}`);
    work.grader("mark", RUBRIC, zip, "-o", "large", "--roster", roster);
    await page.goto(pathToFileURL(work.path("large/index.html")).href);
    await see(page, "1 to 100 of 3000");
    await page.getByRole("button", { name: "Next" }).click();
    assert.equal((await namesInTable(page))[0], "Pupil 101");
    await page.getByRole("button", { name: "Mark", exact: true }).dblclick();
    const names = await namesInTable(page);
    assert.deepEqual([names.length, names[0], names[2]], [100, "Student One", "Student Thrée"]);
  });

  await t.test("prints every column and the class's name on A4", async () => {
    for (const count of [25, 40]) {
      const ids = Array.from({ length: count }, (_, at) => `c${at + 10}`);
      const criteria = ids.map((id) => `{id: ${id}, title: Part, marks: 1, review: Done}`);
      const rubric = `{format: 1, id: long, title: Long, total: ${count},
        sections: [{id: all, title: All, criteria: [${criteria}]}]}`;
      work.grader("mark", work.write("long/rubric.yaml", rubric), zip, "-o", `Set ${count}`);
      await page.goto(pathToFileURL(work.path(`Set ${count}/index.html`)).href);
      const text = (await printed(page)).join("\n");
      assert.match(text, new RegExp(`Students\\s+Class report · Set ${count} · Long`));
      assert.doesNotMatch(text, /Open one for|Show in the table/);
      assert.equal(/Student One.*/.exec(text)?.[0].match(/\?/g)?.length, count);
    }
  });

  assert.deepEqual(faults, []);
});

// Programs that draw: marked with no screen, and their pictures shown.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { MARKUP, Workspace, checkAccessible } from "./support.mjs";

const RUBRIC = `format: 1
id: shapes
title: Shapes
total: 2
reference: model.py
sections:
  - id: all
    criteria:
      - {id: angle, title: Shows the angle, marks: 1, dialogue: [send: "5", number: 72, exit: 0]}
      - {id: shape, title: Draws the shape, marks: 1, review: "Is it a regular shape?"}
`;

/** @type {(colour: string, ending: string) => string} */
const shape = (colour, ending) => `import turtle
sides = int(input("Sides: "))
print("Turn by", 360 / sides)
turtle.color("${colour}")
turtle.begin_fill()
for _ in range(sides):
    turtle.forward(100)
    turtle.left(360 / sides)
turtle.end_fill()
${ending}
`;

const ANSWERS = {
  "right.py": shape("dark orange", `turtle.write("${MARKUP}")\nturtle.exitonclick()`),
  "boxed.py": shape("#00f", "turtle.done()").replace("input(", 'turtle.numinput("Shape", '),
  "crashes.py": shape("red", 'turtle.color("reed")'),
  "endless.py": shape("red", "while True:\n    turtle.left(1)"),
  "chart.py": `import matplotlib
matplotlib.use("TkAgg")
import matplotlib.pyplot as plt
print(360 / int(input("Sides: ")))
plt.figure(facecolor="lime")
plt.plot([1, 2], [3, 4])
plt.show()
`,
};

/**
 * The colour of each picture on the page, at this share of its width and height.
 * @param {import("playwright-core").Page} page
 * @param {number} share
 */
const colours = (page, share) =>
  page.locator(".drawings img").evaluateAll(
    (images, at) =>
      Promise.all(
        /** @type {HTMLImageElement[]} */ (images).map(async (image) => {
          await image.decode();
          const canvas = new OffscreenCanvas(100, 100).getContext("2d");
          canvas?.drawImage(image, 0, 0, 100, 100);
          return canvas?.getImageData(at, at, 1, 1).data.slice(0, 3).join();
        }),
      ),
    share * 100,
  );

test("programs that draw", async (t) => {
  const work = new Workspace(t);
  work.write("shapes/model.py", shape("green", "turtle.done()"));
  const rubric = work.write("shapes/rubric.yaml", RUBRIC);
  work.grader("mark", rubric, work.zip("class.zip", ANSWERS), "-o", "out");
  const { page, faults } = await work.browse();
  /** @param {string} id */
  const feedback = (id) => page.goto(pathToFileURL(work.path(`out/feedback/${id}.html`)).href);

  await t.test("are marked as usual, and one that never ends is asked about", () => {
    /** @type {{ students: { id: string, sections: { criteria: { verdict: string }[] }[] }[] }} */
    const { students } = JSON.parse(fs.readFileSync(work.path("out/results.json"), "utf8"));
    assert.deepEqual(
      students.map(({ id, sections }) => `${id} ${sections[0].criteria[0].verdict}`),
      ["boxed earned", "chart earned", "crashes lost", "endless review", "right earned"],
    );
  });

  await t.test("show the pupil their own picture alone, even after a crash", async () => {
    await feedback("crashes");
    assert.deepEqual(await colours(page, 0.5), ["255,0,0"]);
    await feedback("chart");
    assert.deepEqual(await colours(page, 0.02), ["0,255,0"]);
    await feedback("right");
    assert.deepEqual(await colours(page, 0.02), ["255,255,255"]);
  });

  await t.test("show the teacher the reference's beside it", async () => {
    const { address } = await work.serve("out", "--no-open");
    await page.goto(address);
    await page
      .getByRole("link", { name: /^Review/ })
      .first()
      .click();
    await page.locator(".drawings").waitFor();
    await page.goto(`${page.url().split("?")[0]}?criterion=shape&student=boxed`);
    assert.deepEqual(await colours(page, 0.5), ["0,0,255", "0,128,0"]);
    await checkAccessible(page);
  });

  assert.deepEqual(faults, []);
});

// What the browser tests share: a small class, the real command, and Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("node:test").TestContext} TestContext */

export const RUBRIC = fileURLToPath(new URL("rubric.yaml", import.meta.url));
const GRADER =
  process.env.GRADER ?? fileURLToPath(new URL("../../../build/bin/grader", import.meta.url));

export const MARKUP = "<img src=x onerror=alert(1)>";
/** Long and unusual enough for a copy of it to stand out. */
export const ORIGINAL = `def twice(value):
    total = 0
    for step in range(2):
        total = total + value
    return total

while True:
    text = input("Number: ")
    if text.lstrip("-").isdigit():
        print("Twice that is", twice(int(text)))
        break
    print("That is not whole")
`;
export const RIGHT = 'number = int(input("Number: "))\nprint("Twice that is", number * 2)\n';

export const WRONG = 'x = input("Number: ")\nprint(x * 2)\n';

/** By Moodle's folder names. One and Two hand in the same file, and Three forgets `int`. */
export const ANSWERS = {
  "Student One_101_assignsubmission_file/main.py": RIGHT,
  "Student Two_102_assignsubmission_file/main.py": RIGHT,
  "Student Thrée_103_assignsubmission_file/main.py": WRONG,
  [`Student ${MARKUP}_104_assignsubmission_file/main.py`]: `print("</script>${MARKUP}")\n`,
};

/** A scratch folder in which `grader` runs. All that it starts ends with the test. */
export class Workspace {
  /** @type {(() => unknown)[]} */
  #cleanUps = [];

  /** @param {TestContext} test */
  constructor(test) {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "grader-browser-"));
    /** @type {NodeJS.ProcessEnv} */
    this.env = { ...process.env, XDG_DATA_HOME: this.path("data") };
    test.after(async () => {
      for (const cleanUp of this.#cleanUps.reverse()) {
        await cleanUp();
      }
      fs.rmSync(this.folder, { recursive: true });
    });
  }

  /** @param {string} name */
  path(name) {
    return path.join(this.folder, name);
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  write(name, content) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /**
   * @param {string} name
   * @param {Record<string, string | Buffer>} files
   */
  zip(name, files) {
    Object.entries(files).forEach(([file, content]) => this.write(`${name}.d/${file}`, content));
    const cwd = this.path(`${name}.d`);
    execFileSync("python3", ["-m", "zipfile", "-c", this.path(name), ...fs.readdirSync(cwd)], {
      cwd,
    });
    return this.path(name);
  }

  /**
   * @param {string} zip
   * @param {string} name Of the folder to make.
   */
  unzip(zip, name) {
    execFileSync("python3", ["-m", "zipfile", "-e", zip, this.path(name)]);
  }

  /** @param {string[]} words */
  grader(...words) {
    return execFileSync(GRADER, words, { cwd: this.folder, env: this.env, stdio: "pipe" });
  }

  /** @param {string[]} words */
  async serve(...words) {
    const child = spawn(GRADER, ["serve", ...words], {
      cwd: this.folder,
      env: this.env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const ended = once(child, "exit");
    /** @param {NodeJS.Signals} signal */
    const stop = async (signal = "SIGTERM") => {
      child.kill(signal);
      return (await ended)[0];
    };
    this.#cleanUps.push(stop);
    for await (const address of readline.createInterface(child.stdout)) {
      return { address, stop };
    }
    throw new Error("grader serve printed no address");
  }

  /** A page whose script errors, dialogs, policy breaches and outside requests are `faults`. */
  async browse() {
    const browser = await launchChromium();
    this.#cleanUps.push(() => browser.close());
    const page = await (await browser.newContext()).newPage();
    page.setDefaultTimeout(60_000);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) {
        faults.push(message.text());
      }
    });
    page.on("request", (request) => {
      if (!/^(file:|http:\/\/127\.0\.0\.1:)/.test(request.url())) {
        faults.push(`fetched ${request.url()}`);
      }
    });
    return { page, faults };
  }
}

export function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ??
    (process.env.PATH ?? "")
      .split(path.delimiter)
      .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
      .find((file) => fs.existsSync(file));
  assert.ok(executablePath, "install Chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Drops files on a drop zone, as dragging them from the desktop does.
 * @param {import("playwright-core").Locator} zone
 * @param {string[]} files
 */
export async function drop(zone, ...files) {
  const contents = files.map((file) => ({
    name: path.basename(file),
    bytes: [...fs.readFileSync(file)],
  }));
  await zone.page().waitForLoadState();
  const dataTransfer = await zone.page().evaluateHandle((all) => {
    const transfer = new DataTransfer();
    all.forEach(({ name, bytes }) => transfer.items.add(new File([new Uint8Array(bytes)], name)));
    return transfer;
  }, contents);
  await zone.dispatchEvent("drop", { dataTransfer });
}

/**
 * The text on each sheet of A4 that the page prints on.
 * @param {Page} page
 */
export async function printed(page) {
  const input = await page.pdf({ format: "A4", preferCSSPageSize: true });
  const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" });
  return text.split("\f").slice(0, -1);
}

/**
 * Waits until the page shows the text and is ready for the next key.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export async function see(page, text) {
  await page
    .locator("body:not([aria-busy])")
    .getByText(text)
    .locator("visible=true")
    .first()
    .waitFor();
  await page.waitForLoadState();
}

/**
 * The names in the class's table, as it stands.
 * @param {Page} page
 */
export function namesInTable(page) {
  return page.locator(".register tbody a").allTextContents();
}

/**
 * Each student's mark in the class's table, by name and in its order.
 * @param {Page} page
 */
export async function marksInTable(page) {
  const marks = await page.locator(".register.ready tbody b").allTextContents();
  return Object.fromEntries((await namesInTable(page)).map((name, at) => [name, marks[at]]));
}

/**
 * Clicks, and returns the path of the file that is then downloaded.
 * @param {import("playwright-core").Locator} control
 */
export async function downloadBy(control) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return download.path();
}

/**
 * Checks the page with axe, light on a laptop and dark on a phone, and that it never scrolls
 * sideways.
 * @param {Page} page
 */
export async function checkAccessible(page) {
  await page.waitForLoadState();
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of /** @type {const} */ ([
    ["dark", 375],
    ["light", 1280],
  ])) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await page.evaluate("axe.run({resultTypes: ['violations']})");
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    assert.deepEqual(found, [], `${page.url()}, ${colorScheme}`);
    const drawnWidth = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(drawnWidth <= width, `${page.url()} is ${drawnWidth} wide in ${width}`);
  }
}

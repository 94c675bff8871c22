// Who `grader serve` lets in, and what it refuses.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { RUBRIC, Workspace } from "./support.mjs";

/**
 * Unlike `fetch`, this sends the headers just as they are given.
 * @param {string | URL} address
 * @param {http.RequestOptions} [options]
 * @returns {Promise<{status?: number, headers: http.IncomingHttpHeaders, text: string}>}
 */
function request(address, options = {}) {
  return new Promise((resolve, reject) => {
    const sent = http.request(address, options, async (response) => {
      let text = "";
      for await (const piece of response) {
        text += piece;
      }
      resolve({ status: response.statusCode, headers: response.headers, text });
    });
    sent.on("error", reject).end();
  });
}

test("the desk's server", async (t) => {
  const work = new Workspace(t);
  const { address } = await work.serve("--no-open");
  const { origin, port, search } = new URL(address);

  await t.test("prints its address, and listens on loopback alone", () => {
    assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/\?key=[0-9a-f]{32}$/);
    const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
    const listening = new RegExp(`(\\w+):${hex} 0+:0000 0A`).exec(
      fs.readFileSync("/proc/net/tcp", "utf8"),
    );
    assert.equal(listening?.[1], "0100007F");
  });

  await t.test("needs the key or its cookie, everywhere", async () => {
    const first = await request(address);
    assert.equal(first.status, 200);
    const [cookie, ...attributes] = (first.headers["set-cookie"]?.[0] ?? "").split("; ");
    assert.deepEqual(attributes, ["Path=/", "HttpOnly", "SameSite=Strict"]);
    assert.equal((await request(origin, { headers: { cookie: `a=b; ${cookie}` } })).status, 200);
    for (const path of ["/", "/?key=", `/?key=${"0".repeat(32)}`, "/assets/desk.js", "/none"]) {
      assert.equal((await request(origin + path)).status, 403, path);
    }
    assert.equal((await request(`${origin}/classes`, { method: "POST" })).status, 403);
    assert.equal((await request(origin, { headers: { cookie: `${cookie}0` } })).status, 403);
  });

  await t.test("refuses another host's name or origin, even with the key", async () => {
    for (const headers of [
      { host: `other.invalid:${port}` },
      { origin: "http://other.invalid" },
      { origin: `${origin}0` },
      { origin: "null" },
    ]) {
      assert.equal((await request(address, { headers })).status, 403, JSON.stringify(headers));
    }
    assert.equal((await request(address, { headers: { origin } })).status, 200);
  });

  await t.test("sends a strict policy with every response", async () => {
    for (const url of [address, origin, `${origin}/none${search}`]) {
      const policy = String((await request(url)).headers["content-security-policy"]);
      assert.match(policy, /default-src 'none'.*frame-ancestors 'none'/);
      assert.doesNotMatch(policy, /unsafe/);
    }
  });

  await t.test("serves nothing but its own pages", async () => {
    for (const path of ["/assets/frame.html", "/assets/..%2Fdesk.cpp", "/classes/%2E%2E/finish"]) {
      assert.equal((await request(origin, { path: path + search })).status, 404, path);
    }
  });

  await t.test("refuses an upload past its limit without reading it", async () => {
    const headers = {
      "content-length": 2 ** 30 + 1,
      "content-type": "multipart/form-data; boundary=x",
    };
    const { status, text } = await request(`${origin}/classes${search}`, {
      method: "POST",
      headers,
    });
    assert.equal(status, 400);
    assert.match(text, /at most 1024 MB/);
  });

  await t.test("says what is wrong with a form, and keeps nothing of it", async () => {
    /** @param {[string, string, string][]} files Each with its field, name and content. */
    const refusalOf = async (...files) => {
      const form = new FormData();
      files.forEach(([field, name, content]) => form.append(field, new Blob([content]), name));
      // Browsers end a form with a line end; Debian 12's Node does not.
      const encoded = new Response(form);
      const response = await fetch(`${origin}/classes${search}`, {
        method: "POST",
        headers: encoded.headers,
        body: `${(await encoded.text()).trimEnd()}\r\n`,
      });
      assert.equal(response.status, 400);
      return response.text();
    };
    const broken = fs.readFileSync(RUBRIC, "utf8").replace("expect:", "expcet:");
    assert.match(await refusalOf(["work", "../up.py", "1"]), /will not do as a file's name/);
    assert.match(await refusalOf(["work", "a.py", "1"], ["work", "a.py", "2"]), /two files/);
    assert.match(await refusalOf(["work", "a.py", "1"]), /choose a rubric/);
    assert.match(
      await refusalOf(["work", "a.py", "1"], ["rubric_files", "mine.yaml", broken]),
      /^mine\.yaml:\d+:\d+: .*did you mean `expect`/m,
    );
    assert.equal(fs.existsSync(work.path("data")), false);
  });

  await t.test("gives exit 2 for a port in use, a bad port or a missing folder", () => {
    for (const words of [["--port", port], ["--port", "70000"], ["nowhere"]]) {
      assert.throws(() => work.grader("serve", "--no-open", ...words), { status: 2 });
    }
  });

  await t.test("hands its address to the desktop's browser", async () => {
    const script = `#!/bin/sh\necho "$1" > opening && /bin/mv opening opened\n`;
    fs.chmodSync(work.write("bin/xdg-open", script), 0o755);
    work.env.PATH = work.path("bin");
    const second = await work.serve();
    while (!fs.existsSync(work.path("opened"))) {
      await setTimeout(20);
    }
    assert.equal(fs.readFileSync(work.path("opened"), "utf8").trim(), second.address);
    assert.notEqual(new URL(second.address).search, search);
  });
});

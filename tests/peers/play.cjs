// Opens a baked page in Chromium, and prints what it shows: play.cjs PAGE NODE SHARE PICTURE
const { execFileSync } = require("node:child_process");
const { createServer } = require("node:http");
const { readFile } = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

const [file, node, share, picture] = process.argv.slice(2);
const library = path.dirname(require.resolve("x_ite/x_ite.min.js"));
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const server = createServer((request, response) => {
  const wanted = request.url === "/" ? file : path.join(library, request.url);
  readFile(wanted, (error, bytes) => {
    response.writeHead(error ? 404 : 200, { "content-type": types[path.extname(wanted)] ?? "image/png" }).end(bytes);
  });
});

server.listen(0, "127.0.0.1", async () => {
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader"],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
    page.setDefaultTimeout(120_000);
    const complaints = [];
    page.on("pageerror", error => complaints.push(error.message));
    page.on("dialog", dialog => complaints.push(dialog.message()) && dialog.dismiss());
    page.on("console", it => /error|warning/.test(it.type()) && !/GL Driver|WebGL/.test(it.text()) && complaints.push(it.text()));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.waitForFunction(() => document.getElementById("scrubber").valueAsNumber > 0.02);
    const hasPlayed = await page.textContent("#play") === "Pause";
    await page.fill("#scrubber", share);
    const translation = await page.evaluate(async name => {
      const { browser } = document.querySelector("x3d-canvas");
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
      return [...browser.currentScene.getNamedNode(name).translation];
    }, node);
    await page.locator("x3d-canvas").screenshot({ path: picture });
    const [title, time, button] = [await page.title(), await page.textContent("#time"), await page.textContent("#play")];
    console.log(JSON.stringify({ hasPlayed, translation, title, time, button, complaints }));
  } finally {
    await browser.close();
    server.close();
  }
});

// Prints the median time of X_ITE's event phase, in seconds, for so many chains: chains.cjs COUNT
const { execFileSync } = require("node:child_process");
const { createServer } = require("node:http");
const { readFile } = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

const FRAMES = 15;
const library = path.dirname(require.resolve("x_ite/x_ite.min.js"));

// The Transforms are empty, so that drawing in software does not compete for the cores.
function chain(_, n) {
  const [x, z] = [n % 100, Math.floor(n / 100)];
  return `<TimeSensor DEF='Clock${n}' cycleInterval='${2 + (n % 7)}' loop='true'/>
    <PositionInterpolator DEF='Path${n}' key='0 0.5 1' keyValue='${x} 0 ${z} ${x} 1 ${z} ${x} 0 ${z}'/>
    <Transform DEF='Mover${n}'/>
    <ROUTE fromNode='Clock${n}' fromField='fraction_changed' toNode='Path${n}' toField='set_fraction'/>
    <ROUTE fromNode='Path${n}' fromField='value_changed' toNode='Mover${n}' toField='set_translation'/>`;
}

// Runs in the page. The phase lies between the events that prepare a frame and those of its camera.
async function measure([scene, frames]) {
  await X3D();
  const { browser } = document.querySelector("x3d-canvas");
  await browser.replaceWorld(await browser.createX3DFromString(scene));
  const mover = browser.currentScene.getNamedNode("Mover0");
  const [times, heights] = [[], new Set()];
  let start;
  browser.prepareEvents().addFieldCallback("start", () => (start = performance.now()));
  const world = browser.getWorld();
  const traverse = world.traverse;
  world.traverse = (...given) => {
    if (start) times.push(performance.now() - start);
    start = undefined;
    traverse.apply(world, given);
  };
  while (times.length < frames) {
    await browser.nextFrame();
    heights.add(mover.translation.y);
  }
  if (heights.size < frames / 2) throw new Error("the chains do not move");
  return times.sort((a, b) => a - b)[frames >> 1] / 1000;
}

const server = createServer((request, response) => {
  if (request.url === "/") {
    const page = "<script src='/x_ite.min.js'></script><x3d-canvas splashScreen='false'></x3d-canvas>";
    return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
  }
  const type = request.url.endsWith(".css") ? "text/css" : "text/javascript";
  readFile(path.join(library, request.url), (error, bytes) =>
    response.writeHead(error ? 404 : 200, { "content-type": type }).end(bytes));
});

server.listen(0, "127.0.0.1", async () => {
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader"],
  });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const chains = Array.from({ length: Number(process.argv[2]) }, chain).join("");
    const scene = `<X3D profile='Interchange' version='4.0'><Scene>${chains}</Scene></X3D>`;
    console.log(await page.evaluate(measure, [scene, FRAMES]));
  } finally {
    await browser.close();
    server.close();
  }
});

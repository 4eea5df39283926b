// Prints what Khronos's validator finds in the glTF files that are named, one report to a line.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

(async () => {
  for (const file of process.argv.slice(2)) {
    const { issues } = await validateBytes(new Uint8Array(readFileSync(file)));
    const faults = issues.messages.filter(it => it.severity <= 1);
    console.log(JSON.stringify({ file, faults }));
  }
})();

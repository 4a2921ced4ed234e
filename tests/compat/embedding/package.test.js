// The installed package, under each way of loading it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const cwd = fileURLToPath(new URL(".", import.meta.url));
const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

for (const [name, node] of Object.entries({
  this: process.execPath,
  "the oldest": process.env.OLDEST_NODE,
})) {
  test(`require and import work on ${name} Node`, () => {
    for (const load of ["(async (name) => require(name))", "import"]) {
      const script = `(async () => {
        const sugi = await (await ${load}("sugi")).instance();
        const graphviz = await (await ${load}("sugi/hpcc")).Graphviz.load();
        console.log(sugi.renderGeometry("graph { é }").nodes[0].name, graphviz.dot("graph { a }", "plain").split("\\n")[0]);
      })()`;
      assert.equal(run(node, "-e", script), "é graph 1 0.75 0.5\n");
    }
  });
}

for (const environment of ["node", "jsdom"]) {
  test(`require works in Jest's environment ${environment}`, () => {
    const config = JSON.stringify({ testEnvironment: environment, testRegex: "in_jest.cjs" });
    const report = JSON.parse(run("npx", "jest", "--json", "--no-watchman", "--config", config));
    assert.deepEqual([report.numPassedTests, report.numFailedTests], [1, 0]);
  });
}

test("the types serve both kinds of module", () => {
  const flags = "--ignoreConfig --strict --noEmit --module node16 typed.mts typed.cts";
  assert.equal(run("../../../node_modules/.bin/tsc", ...flags.split(" ")), "");
});

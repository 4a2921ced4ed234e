// Uses what scripts/package wrote as a stranger would, in a folder outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, createServer } from "vite";
import { launchBrowser, serveFolder } from "../../support/browser.js";

const DOT = "digraph { seed -> tree }";
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "sugi-packages-")));
after(() => rmSync(scratch, { recursive: true }));

// Standard input is a file: a pipe would break whenever a program ends without reading it.
const graphFile = join(scratch, "input.dot");
writeFileSync(graphFile, DOT);
function run(program, args, options) {
  const input = openSync(graphFile);
  try {
    return execFileSync(program, args, {
      cwd: scratch,
      stdio: [input, "pipe", "inherit"],
      encoding: "utf8",
      ...options,
    });
  } finally {
    closeSync(input);
  }
}
const name = run(process.env.SUGI, ["--version"]).trim().replace(" ", "-");
const expectedSvg = run(process.env.SUGI, ["-Tsvg"]);

test("the checksums are right", () => {
  assert.match(run("sha256sum", ["--check", "SHA256SUMS"], { cwd: "dist" }), /\.tgz: OK/);
});

test("the binary archive is complete, and draws a PNG in an empty chroot", () => {
  const folder = `${name}-linux-${run("uname", ["-m"]).trim()}`;
  run("tar", ["-xf", resolve(`dist/${folder}.tar.gz`)]);
  const root = join(scratch, folder);
  assert.ok(statSync(join(root, "bin/sugi")).size < 8e6);
  for (const file of [
    "LICENSE",
    "THIRD_PARTY.md",
    "fonts/LICENSE-DejaVu.txt",
    "share/man/man1/sugi.1",
    "share/bash-completion/completions/sugi",
  ]) {
    assert.ok(existsSync(join(root, file)), file);
  }
  assert.equal(run(join(root, "bin/sugi"), ["--dot-path"]), `${root}/libexec/sugi\n`);
  assert.equal(run(join(root, "bin/sugi"), ["--dot-path=all"]), `${root}/libexec/sugi-all\n`);

  const [chroot, ...args] =
    process.getuid() === 0 ? ["chroot", root] : ["unshare", "--map-root-user", `--root=${root}`];
  run(chroot, [...args, "/libexec/sugi/dot", "-Tpng", "-o", "/out.png"]);
  assert.deepEqual(
    readFileSync(join(root, "out.png")),
    run(process.env.SUGI, ["-Tpng"], { encoding: "buffer" }),
  );
});

test("a clone holds what the source archive holds, and builds, installs and draws", () => {
  run("git", ["clone", "--quiet", pathToFileURL(".").href, "clone"]);
  run("tar", ["-xf", resolve(`dist/${name}-source.tar.gz`)]);
  run("diff", ["--recursive", "--exclude=.git", "clone", name]);

  const inClone = { cwd: join(scratch, "clone") };
  run("meson", ["setup", "build", `--prefix=${scratch}/prefix`, "-Dtests=disabled"], inClone);
  run("meson", ["install", "-C", "build"], inClone);
  rmSync(inClone.cwd, { recursive: true });
  assert.equal(run(`${scratch}/prefix/libexec/sugi/dot`, ["-Tsvg"]), expectedSvg);
});

test("the npm tarball installs", async (t) => {
  const cwd = join(scratch, "app");
  mkdirSync(cwd);
  const write = (file, text) => writeFileSync(join(cwd, file), text);
  write("package.json", '{ "type": "module" }');
  run("npm", ["install", "--offline", "--no-audit", resolve(`dist/${name}.tgz`)], { cwd });
  const draw = `import { instance } from "sugi";\nconst sugi = await instance();\n`;
  const svg = `sugi.renderString("${DOT}", { format: "svg" })`;

  await t.test("and renders in Node, and as npx sugi without and with the native package", () => {
    write("draw.js", `${draw}process.stdout.write(${svg});`);
    assert.equal(run("node", ["draw.js"], { cwd }), expectedSvg);
    assert.equal(run("npx", ["--offline", "sugi", "-Tsvg"], { cwd }), expectedSvg);

    const others = ["dot", `linux-${process.arch}`].map((part) =>
      resolve(`dist/${name.replace("-", `-${part}-`)}.tgz`),
    );
    run("npm", ["install", "--offline", "--no-audit", ...others], { cwd });
    rmSync(join(cwd, "node_modules/sugi/command/module.wasm"));
    assert.equal(run("npx", ["--offline", "dot", "-Tsvg"], { cwd }), expectedSvg);
  });

  await t.test("with types", () => {
    write("typed.ts", `${draw}export const text: string = ${svg};\n// @ts-expect-error\nsugi.render(3);\n`);
    run(resolve("node_modules/.bin/tsc"), ["--strict", "--noEmit", "--module", "nodenext", "typed.ts"], {
      cwd,
    });
  });

  await t.test("and renders through Vite in Chromium, in a page and in a worker", async (t) => {
    write("index.html", '<body><script type="module" src="main.js"></script>');
    write("worker.js", `${draw}postMessage(${svg});`);
    write(
      "main.js",
      `${draw}document.body.append(sugi.renderSVGElement("${DOT}"));
       new Worker(new URL("worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => (window.svg = data);`,
    );
    const settings = {
      root: cwd,
      logLevel: "error",
      worker: { format: "es" },
      server: { host: "127.0.0.1" },
    };
    await build(settings);
    const built = await serveFolder(join(cwd, "dist"));
    t.after(() => built.close());
    const developing = await (await createServer(settings)).listen();
    t.after(() => developing.close());
    const browser = await launchBrowser();
    t.after(() => browser.close());

    for (const url of [built.url, developing.resolvedUrls.local[0]]) {
      const page = await browser.newPage();
      await page.goto(url);
      assert.equal(await (await page.waitForFunction(() => window.svg)).jsonValue(), expectedSvg);
      assert.deepEqual(await page.locator("svg .node text").allTextContents(), ["seed", "tree"]);
    }
  });
});

// Types into large graphs in the playground, in Chromium, and reports the longest task on the page's thread.
// usage: node tests/bench/playground.js [NODES...]    (after scripts/playground --build)
import { launchBrowser, serveFolder } from "../support/browser.js";
import { modules } from "../compat/playground/graphs.js";

const KEY_INTERVAL_MS = 120;
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [500, 5000];
const site = await serveFolder(process.env.PLAYGROUND ?? "build-wasm/playground");
const browser = await launchBrowser();

/** The tasks of the busiest page thread in a trace, in milliseconds by the clock and of CPU time. */
function tasksIn({ traceEvents }) {
  const threads = traceEvents
    .filter(({ name, args }) => name === "thread_name" && args.name === "CrRendererMain")
    .map(({ pid, tid }) =>
      traceEvents.filter((event) => event.pid === pid && event.tid === tid && event.name === "RunTask"),
    );
  const [tasks] = threads.sort((a, b) => b.length - a.length);
  return tasks.map(({ dur = 0, tdur = 0 }) => ({ clock: dur / 1000, cpu: tdur / 1000 }));
}

const rows = [];
for (const nodes of sizes) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  // Playwright's own selectors would walk the whole drawing, on the thread that is measured.
  const shows = (text) =>
    page.waitForFunction(
      (name) => {
        const root = document.querySelector("#sheet")?.shadowRoot;
        return [...(root?.querySelectorAll(".node > title") ?? [])].some(
          (title) => title.textContent === name,
        );
      },
      text,
      { polling: 200, timeout: 120_000 },
    );
  await page.goto(site.url);
  await shows("Gateway");
  await page
    .locator("#file")
    .setInputFiles({ name: "large.dot", mimeType: "text/plain", buffer: Buffer.from(modules(nodes)) });
  await shows(`m${nodes - 1}`);
  await page.evaluate(() => document.querySelector(".cm-content").focus());
  await page.keyboard.press("End");
  await page.waitForTimeout(2000);

  await browser.startTracing(page, {
    categories: ["disabled-by-default-devtools.timeline", "devtools.timeline"],
  });
  const waits = [];
  for (const name of ["oak", "elm", "fir"]) {
    await page.keyboard.type(` m7 -> ${name}`, { delay: KEY_INTERVAL_MS });
    const start = performance.now();
    await shows(name);
    waits.push(performance.now() - start);
    await page.keyboard.type(" ");
    await page.waitForTimeout(2000);
  }
  const trace = await browser.stopTracing();
  const tasks = tasksIn(JSON.parse(trace));
  const longest = (measure) => Math.round(Math.max(...tasks.map((task) => task[measure])));
  rows.push({
    nodes,
    "longest task, ms": longest("clock"),
    "of CPU time": longest("cpu"),
    "last key to picture, ms": Math.round(waits.sort((a, b) => a - b)[1]),
  });
  await page.close();
}
console.table(rows);
await browser.close();
site.close();

// The pictures that need a browser. scripts/pictures runs this in the folder that holds the drawings.
import { readFileSync } from "node:fs";
import { launchBrowser } from "../../tests/support/browser.js";

const drawing = readFileSync(0, "utf8");
const browser = await launchBrowser();
const page = await browser.newPage({ deviceScaleFactor: 1.5 });
await page.setContent(`<div style="display: inline-flex; gap: 24px; align-items: center; font: 13px/1.6 sans-serif">
  ${drawing.slice(drawing.indexOf("<svg"))}</div>`);
const figure = page.locator("div");

await page.getByRole("img", { name: /^Butter/ }).hover();
await figure.screenshot({ path: "highlight.png" });
await page.mouse.move(0, 0);

// Beside the drawing, what a screen reader is given for some of its nodes.
await figure.evaluate((holder) => {
  const list = holder.appendChild(holder.ownerDocument.createElement("dl"));
  for (const node of holder.querySelectorAll(".node")) {
    const name = node.getAttribute("aria-label");
    if (!/^(Butter|Dough|Custard|Brioche)/.test(name)) continue;
    list.insertAdjacentHTML(
      "beforeend",
      `<dt><b>${name}</b></dt><dd>${node.querySelector("desc").innerHTML}</dd>`,
    );
  }
});
await figure.screenshot({ path: "accessible.png" });
await browser.close();

import assert from "node:assert/strict";
import { test } from "node:test";
import { download, goToLine, node, open, openFile, redraw, replaceText } from "./driver.js";

const CLEAR = 'digraph { bgcolor=transparent; a [label="████", fontsize=30]; a -> b }';

/** How far the lightest and the darkest grey of a PNG lie apart, from 0 to 255, when it is shown on white. */
function rangeOfGrey(page, png) {
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, image.width, image.height);
    context.drawImage(image, 0, 0);
    const greens = new Set(
      context.getImageData(0, 0, image.width, image.height).data.filter((_, at) => at % 4 === 1),
    );
    return Math.max(...greens) - Math.min(...greens);
  }, png.toString("base64"));
}

test("a transparent drawing can be read in every theme, on either page and in the PNG", async (t) => {
  const page = await open(t);
  await replaceText(page, CLEAR, "b");
  for (const scheme of ["light", "dark"]) {
    if (scheme === "dark") await page.getByRole("button", { name: "Dark page" }).click();
    for (const theme of ["dark", "off", "auto"]) {
      await page.getByLabel("Theme").selectOption(theme);
      const { bytes } = await download(page, "Download PNG");
      assert.ok((await rangeOfGrey(page, bytes)) > 150, `the PNG with ${theme} on the ${scheme} page`);
      const clip = await node(page, "████").boundingBox();
      assert.ok(
        (await rangeOfGrey(page, await page.screenshot({ clip }))) > 150,
        `${theme} on the ${scheme} page`,
      );
    }
  }
});

test("a transparent drawing in its own pale colours gets dark paper", async (t) => {
  const page = await open(t);
  await replaceText(page, CLEAR.replace("a [", "node [color=white, fontcolor=white] a ["), "b");
  const clip = await node(page, "████").boundingBox();
  assert.ok((await rangeOfGrey(page, await page.screenshot({ clip }))) > 150);
});

test("saving during a syntax error says what was saved", async (t) => {
  const page = await open(t);
  await download(page, "Download SVG");
  assert.equal(await page.locator("#toast").textContent(), "");
  await goToLine(page, 14);
  await page.keyboard.type("=");
  assert.match(String((await download(page, "Download SVG")).bytes), />Gateway</);
  await page.getByText("The text has an error, so the last valid drawing was saved.").waitFor();
});

test("Undo after an example brings back the name and the switches", async (t) => {
  const page = await open(t);
  await openFile(page, "orchard.gv", "digraph { pear }");
  await node(page, "pear").waitFor();
  await redraw(page, () => page.getByLabel("Examples").selectOption({ label: "A wide tree, folded" }));
  assert.equal((await download(page, "Download SVG")).name, "trees.svg");
  await page.getByRole("textbox").press("ControlOrMeta+z");
  assert.equal((await download(page, "Download SVG")).name, "orchard.svg");
  assert.equal(await page.getByRole("switch", { name: "Max width" }).isChecked(), false);
  await replaceText(page, "digraph hedge { hazel }", "hazel");
  assert.equal((await download(page, "Download PNG")).name, "hedge.png");
});

test("a PNG over the size limit comes with a notice", async (t) => {
  const page = await open(t);
  await replaceText(page, "digraph { wide [shape=box, width=200] }", "wide");
  const { bytes } = await download(page, "Download PNG");
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  assert.ok(width > 16000 && width <= 16384);
  await page.getByText(`The PNG was reduced to ${width} × ${height} pixels`).waitFor();
});

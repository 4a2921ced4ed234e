// A markdown-it rule that draws each ```dot block while the site is built.
import { instance } from "sugi";
import { defineConfig, type MarkdownRenderer } from "vitepress";

const sugi = await instance();

function drawDotBlocks(markdown: MarkdownRenderer): void {
  const { fence } = markdown.renderer.rules;
  markdown.renderer.rules.fence = (tokens, index, ...rest) => {
    if (tokens[index].info.trim() !== "dot") return fence?.(tokens, index, ...rest) ?? "";
    const graphAttributes = { theme: "auto", highlight: true };
    const svg = sugi.renderString(tokens[index].content, { format: "svg_inline", graphAttributes });
    // Vue drops <style> from templates, and theme and highlight with it. It leaves v-html alone.
    return `<div class="graph" v-html="${markdown.utils.escapeHtml(JSON.stringify(svg))}"></div>`;
  };
}

export default defineConfig({ title: "Kitchen", markdown: { config: drawDotBlocks } });

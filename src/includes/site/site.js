// Search, sorting and zoom for the site of `sugi includes`. Pages are complete without it. It is no module and
// fetches nothing, so that the site also works straight from a disk.
"use strict";

/** @typedef {[path: string, page: string]} SiteFile An entry of the list that files.js defines. */

const MOST_MATCHES = 12;
const search = /** @type {HTMLElement} */ (document.querySelector(".search"));
const input = /** @type {HTMLInputElement} */ (search.querySelector("input"));
const siteRoot = document.body.dataset.root;

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} query */
const wordsOf = (query) => query.toLowerCase().split(/\s+/).filter(Boolean);

/**
 * A word that starts with a slash is tied to the start of the path, or of a name in it.
 * @param {string} path
 * @param {string[]} words
 */
const holdsAll = (path, words) => words.every((word) => `/${path.toLowerCase()}`.includes(word));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * On the index, the search narrows the table, and the address remembers it.
 * @param {HTMLTableElement} table
 */
function setUpTable(table) {
  const body = table.tBodies[0];
  const counter = /** @type {HTMLElement} */ (document.querySelector("#count"));
  const rows = [...body.rows].map((row, place) => ({ row, place, path: row.cells[0].textContent }));

  function show() {
    const words = wordsOf(input.value);
    const shown = document.createDocumentFragment();
    for (const { row, path } of rows) if (holdsAll(path, words)) shown.append(row);
    const count = shown.childElementCount;
    body.replaceChildren(shown);
    counter.textContent = words.length ? `${count} of ${rows.length}` : "";
    for (const section of document.querySelectorAll("section:not(#files)"))
      section.toggleAttribute("hidden", words.length > 0);
  }

  input.addEventListener("input", show);
  input.addEventListener("change", () => {
    history.replaceState(null, "", input.value ? `?q=${encodeURIComponent(input.value)}` : location.pathname);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !input.value) return;
    const links = [...body.querySelectorAll("a")];
    const name = input.value.trim().toLowerCase();
    (links.find((link) => nameOf(link.textContent).toLowerCase() === name) ?? links[0])?.click();
  });

  const headings = [...table.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = element("button", { type: "button" }, heading.textContent);
    heading.replaceChildren(button);
    button.addEventListener("click", () => {
      const rising = heading.ariaSort ? heading.ariaSort === "descending" : column === 0;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = rising ? "ascending" : "descending";
      /** @param {(typeof rows)[number]} entry */
      const key = ({ row, place }) => (column === 0 ? place : Number(row.cells[column].textContent));
      rows.sort((a, b) => (rising ? key(a) - key(b) : key(b) - key(a)) || a.place - b.place);
      show();
    });
  });
  headings[0].ariaSort = "ascending";

  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (input.value) show();
}

/**
 * Names that start with the query come first, then names that hold it, then the shorter.
 * @param {SiteFile[]} files
 * @param {string[]} words
 */
function bestMatches(files, words) {
  const last = words[words.length - 1];
  /** @param {string} name */
  const rank = (name) => (name.startsWith(last) ? 0 : name.includes(last) ? 1 : 2) * 1000 + name.length;
  return files
    .filter(([path]) => holdsAll(path, words))
    .map(([path, page]) => ({ path, page, rank: rank(nameOf(path).toLowerCase()) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_MATCHES);
}

/** On a file's page, the search offers pages to jump to. The list of files is loaded on first use. */
function setUpJump() {
  const list = element("div", { id: "matches", role: "listbox", ariaLabel: "Matching files", hidden: true });
  input.after(list);
  Object.assign(input, { role: "combobox", ariaExpanded: "false", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);
  let chosen = 0;

  /** @param {number} index */
  function choose(index) {
    const options = [...list.children];
    chosen = (index + options.length) % options.length;
    options.forEach((option, place) => (option.ariaSelected = String(place === chosen)));
    input.setAttribute("aria-activedescendant", options[chosen].id);
  }

  /** @param {boolean} open */
  function setOpen(open) {
    list.hidden = !open;
    input.ariaExpanded = String(open);
  }

  function show() {
    const words = wordsOf(input.value);
    const files = /** @type {{ sugiFiles?: SiteFile[] }} */ (window).sugiFiles;
    setOpen(words.length > 0 && files !== undefined);
    if (!files || list.hidden) return;
    /** @type {HTMLElement[]} */
    const options = bestMatches(files, words).map(({ path, page }, place) => {
      const folder = element("small", {}, path.slice(0, -nameOf(path).length));
      const properties = { id: `match-${place}`, role: "option", href: siteRoot + page, tabIndex: -1 };
      return element("a", properties, nameOf(path), folder);
    });
    if (options.length === 0)
      options.push(element("div", { id: "no-match", role: "option" }, "No file matches"));
    list.replaceChildren(...options);
    choose(0);
  }

  const load = () => document.head.append(element("script", { src: `${siteRoot}files.js`, onload: show }));
  input.addEventListener("focus", load, { once: true });
  input.addEventListener("focus", show);
  input.addEventListener("input", show);
  input.addEventListener("blur", () => setOpen(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the blur would come before the click
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    if (event.key === "Enter") /** @type {HTMLElement} */ (list.children[chosen]).click();
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    choose(chosen + (event.key === "ArrowDown" ? 1 : -1));
  });
}

/**
 * A drawing is shrunk to fit the window; while it is, a button offers its actual size.
 * @param {HTMLElement} figure
 */
function setUpZoom(figure) {
  const drawing = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
  const button = element("button", { type: "button", className: "zoom", hidden: true }, "Actual size");
  figure.parentElement?.prepend(button);
  button.addEventListener("click", () => {
    const actual = figure.classList.toggle("actual");
    button.textContent = actual ? "Fit to page" : "Actual size";
    figure.tabIndex = actual ? 0 : -1;
    figure.scrollLeft = (figure.scrollWidth - figure.clientWidth) / 2;
  });
  const offer = () => (button.hidden = drawing.width.baseVal.value <= figure.clientWidth + 1);
  new ResizeObserver(offer).observe(figure);
}

const table = document.querySelector("#files table");
if (table instanceof HTMLTableElement) setUpTable(table);
else setUpJump();
document.querySelectorAll("figure").forEach(setUpZoom);
search.hidden = false;
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === input || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  input.focus();
  input.select();
});

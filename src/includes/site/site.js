// Search, sorting, zoom and pinning for the site of `sugi includes`. Pages are complete without it. It is no module and
// fetches nothing, so that the site also works straight from a disk.
"use strict";

/** @typedef {[path: string, page: string]} SiteFile An entry of the list that files.js defines. */

const MOST_MATCHES = 12;
const search = /** @type {HTMLElement} */ (document.querySelector(".search"));
const input = /** @type {HTMLInputElement} */ (search.querySelector("input"));
const siteRoot = document.body.dataset.root;
/** The query that keeps a browser from taking an older script from its cache. */
const version = new URL(/** @type {HTMLScriptElement} */ (document.currentScript).src).search;

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * An accent may be one character with its letter, or one of its own.
 * @param {string} text
 */
const folded = (text) => text.normalize("NFC").toLowerCase();

/** @param {string} query */
const wordsOf = (query) => folded(query).split(/\s+/).filter(Boolean);

/**
 * A word that starts with a slash is tied to the start of the path, or of a name in it.
 * @param {string} path
 * @param {string[]} words
 */
const holdsAll = (path, words) => words.every((word) => `/${folded(path)}`.includes(word));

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
 * The very name comes first, with or without its extension; then names that start with the query, then names that
 * hold it; among equals, the shorter.
 * @param {SiteFile[]} files
 * @param {string[]} words
 */
function bestMatches(files, words) {
  const last = nameOf(words[words.length - 1]).replace(/[<>]/g, "");
  /** @param {string} path */
  function rank(path) {
    const name = folded(nameOf(path)).replace(/^<|>$/g, "");
    const fits = [
      name === last,
      name.startsWith(`${last}.`),
      name.startsWith(last),
      name.includes(last),
      true,
    ];
    return fits.indexOf(true) * 1000 + name.length;
  }
  return files
    .filter(([path]) => holdsAll(path, words))
    .map((file) => ({ file, rank: rank(file[0]) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_MATCHES)
    .map(({ file }) => file);
}

/**
 * On the index, a folder and the search narrow the table. The address remembers them, and the order.
 * @param {HTMLTableElement} table
 */
function setUpTable(table) {
  const body = table.tBodies[0];
  const headings = [...table.rows[0].cells];
  const counter = /** @type {HTMLElement} */ (document.querySelector("#count"));
  const rows = [...body.rows].map((row, place) => ({ row, place, path: row.cells[0].textContent }));
  const asked = new URLSearchParams(location.search);
  let folder = asked.get("in") ?? "";
  let column = Number(asked.get("sort")) in headings ? Number(asked.get("sort")) : 0;
  let rising = (column === 0) !== asked.has("reverse");
  input.value = asked.get("q") ?? "";

  function remember() {
    const state = {
      in: folder,
      q: input.value,
      sort: column ? String(column) : "",
      reverse: rising === (column === 0) ? "" : "1",
    };
    const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
  }

  function show() {
    /** @param {(typeof rows)[number]} entry */
    const key = ({ row, place }) => (column === 0 ? place : Number(row.cells[column].textContent));
    const words = wordsOf(input.value);
    const kept = rows.filter(({ path }) => path.startsWith(folder) && holdsAll(path, words));
    kept.sort((a, b) => (rising ? key(a) - key(b) : key(b) - key(a)) || a.place - b.place);
    const shown = document.createDocumentFragment();
    for (const { row } of kept) shown.append(row);
    body.replaceChildren(shown);

    for (const heading of headings) heading.ariaSort = null;
    headings[column].ariaSort = rising ? "ascending" : "descending";
    const narrowed = words.length > 0 || folder !== "";
    counter.textContent = narrowed ? `${kept.length} of ${rows.length}${folder ? `, in ${folder}` : ""}` : "";
    showAll.hidden = !narrowed;
    for (const section of document.querySelectorAll("section:not(#files)"))
      section.toggleAttribute("hidden", narrowed);
  }

  function widen() {
    folder = input.value = "";
    show();
    remember();
  }

  const showAll = element("button", { type: "button", className: "tool", onclick: widen }, "Show all");
  table.parentElement?.prepend(showAll);
  // What such a link leads to is hidden while the table is narrowed.
  for (const link of document.querySelectorAll('a[href^="#"]')) link.addEventListener("click", widen);

  input.addEventListener("input", show);
  input.addEventListener("change", remember);
  input.addEventListener("keydown", (event) => {
    const words = wordsOf(input.value);
    if (event.key !== "Enter" || words.length === 0) return;
    /** @type {SiteFile[]} */
    const files = [...body.querySelectorAll("a")].map((link) => [link.textContent, link.href]);
    remember();
    const [best] = bestMatches(files, words);
    if (best) location.assign(best[1]);
  });

  headings.forEach((heading, place) => {
    const button = element("button", { type: "button" }, heading.textContent);
    heading.replaceChildren(button);
    button.addEventListener("click", () => {
      rising = place === column ? !rising : place === 0;
      column = place;
      show();
      remember();
    });
  });
  show();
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
    options[chosen].scrollIntoView({ block: "nearest" });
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
    const options = bestMatches(files, words).map(([path, page], place) => {
      const name = path.startsWith("<") ? path : nameOf(path);
      const folder = element("small", {}, path.slice(0, -name.length));
      const properties = { id: `match-${place}`, role: "option", href: siteRoot + page, tabIndex: -1 };
      return element("a", properties, name, folder);
    });
    if (options.length === 0)
      options.push(element("div", { id: "no-match", role: "option" }, "No file matches"));
    list.replaceChildren(...options);
    choose(0);
  }

  const load = () =>
    document.head.append(element("script", { src: `${siteRoot}files.js${version}`, onload: show }));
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
  const button = element("button", { type: "button", className: "tool", hidden: true }, "Actual size");
  figure.parentElement?.prepend(button);
  button.addEventListener("click", () => {
    const actual = figure.classList.toggle("actual");
    button.textContent = actual ? "Fit to page" : "Actual size";
    figure.tabIndex = actual ? 0 : -1;
    // The first node is the page's own file.
    const node = (figure.querySelector("._n0") ?? drawing).getBoundingClientRect();
    const frame = figure.getBoundingClientRect();
    figure.scrollLeft += (node.left + node.right - frame.left - frame.right) / 2;
    figure.querySelector("._n0")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  const offer = () => (button.hidden = drawing.width.baseVal.value <= figure.clientWidth + 1);
  new ResizeObserver(offer).observe(figure);
}

/**
 * The groups that a drawing brings out with a node or an edge. Node 5 has the class _n5, and all that touches it _t5.
 * @param {Element} group
 */
function groupsAround(group) {
  const [own, others] = group.classList.contains("node") ? ["_n", "_t"] : ["_t", "_n"];
  const classes = [...group.classList].filter((name) => name.startsWith(own));
  const selector = classes.map((name) => `.${name.replace(own, others)}`).join();
  return [group, ...(group.parentElement?.querySelectorAll(selector) ?? [])];
}

/** A round button with a pin in it, to stand on a node's corner. */
function makePinButton() {
  const button = document.createElementNS("http://www.w3.org/2000/svg", "g");
  button.classList.add("pin");
  button.ariaHidden = "true";
  button.innerHTML =
    '<title>Pin the highlight</title><circle r="8"/><path d="M-2.5-4.5h5l-1 3.5 2.5 2.5h-8l2.5-2.5zM0 1.5v4"/>';
  return button;
}

/**
 * A pinned highlight stays while the reader scrolls. The mouse pins with the button on a node, a finger with a first
 * tap, and the keyboard with Space. A click, a second tap or Enter opens the node's page.
 */
function setUpPinning() {
  const pinButton = makePinButton();
  const name = element("span", { role: "status" });
  const link = element("a", {}, "Open");
  const release = element("button", { type: "button", className: "tool", onclick: () => pin(null) }, "Unpin");
  const bar = element(
    "aside",
    { id: "pinned", ariaLabel: "Pinned highlight", hidden: true },
    name,
    link,
    release,
  );
  document.body.append(bar);
  /** @type {Element | null} */
  let pinned = null;
  let byTouch = false;

  /** @param {Event} event */
  const groupOf = (event) => /** @type {Element} */ (event.target).closest("figure :is(.node, .edge)");
  /** @param {Element} group */
  const addressOf = (group) =>
    [...group.querySelectorAll("a")].map((each) => each.getAttribute("xlink:href")).find(Boolean);

  /** @param {Element | null} group */
  function pin(group) {
    for (const each of document.querySelectorAll(".pinned, .lit")) each.classList.remove("pinned", "lit");
    pinned = group;
    bar.hidden = !group;
    // The drawing's own styles would keep a node lit while it has the focus.
    if (
      !group &&
      document.activeElement instanceof SVGElement &&
      !document.activeElement.matches(":focus-visible")
    )
      document.activeElement.blur();
    if (!group) return;
    group.closest("svg")?.classList.add("pinned");
    for (const each of groupsAround(group)) each.classList.add("lit");
    name.textContent = group.querySelector("title")?.textContent ?? "";
    link.href = addressOf(group) ?? "";
    link.hidden = !addressOf(group);
  }

  document.addEventListener("pointerdown", (event) => (byTouch = event.pointerType !== "mouse"));
  document.addEventListener("pointerover", (event) => {
    const group = groupOf(event);
    if (event.pointerType !== "mouse" || !(group instanceof SVGGElement) || !group.matches(".node")) return;
    if (group.contains(pinButton)) return;
    const box = group.getBBox();
    pinButton.setAttribute("transform", `translate(${box.x + box.width + 2} ${box.y + 4})`);
    group.append(pinButton);
  });
  document.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    const group = groupOf(event);
    if (!group) return target.closest("figure svg") && pin(null);
    const isFirstTap = byTouch && group !== pinned;
    if (addressOf(group) && !pinButton.contains(target) && !isFirstTap) return;
    event.preventDefault();
    pin(group === pinned ? null : group);
  });
  document.addEventListener("keydown", (event) => {
    byTouch = false;
    const group = groupOf(event);
    if (event.key === "Escape") pin(null);
    if (event.key !== " " || !group) return;
    event.preventDefault();
    pin(group === pinned ? null : group);
  });
}

const table = document.querySelector("#files table");
if (table instanceof HTMLTableElement) setUpTable(table);
else setUpJump();
document.querySelectorAll("figure").forEach(setUpZoom);
setUpPinning();
search.hidden = false;
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === input || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  input.focus();
  input.select();
});

// `highlight` for a drawing in slices: a veil dims it, and copies of what is lit lie on the veil.
// In sugi's SVG node i has the class _ni, and its edges and neighbours have _ti.

function litBy(active: Element, root: ShadowRoot): Element[] {
  const [own, others] = active.matches(".node") ? ["_n", "_t"] : ["_t", "_n"];
  const numbers = [...active.classList].filter((name) => new RegExp(`^${own}\\d+$`).test(name));
  if (numbers.length === 0) return [];
  const selector = numbers.map((name) => `.${name.replace(own, others)}`).join();
  return [...root.querySelectorAll(selector), active];
}

/** Copies the groups, inside bare copies of the elements round them, which carry their transform and styles. */
function veilWith(groups: Element[]): Element {
  let copies = groups.map((group) => group.cloneNode(true) as Element);
  for (let parent = groups[0]?.parentElement; parent; parent = parent.parentElement) {
    const copy = parent.cloneNode() as Element;
    copy.append(...copies);
    copies = [copy];
  }
  const veil = copies[0] as Element;
  veil.setAttribute("class", "veil");
  veil.setAttribute("aria-hidden", "true");
  for (const focusable of veil.querySelectorAll("a, [tabindex]")) focusable.setAttribute("tabindex", "-1");
  return veil;
}

export function highlightIn(root: ShadowRoot): void {
  let shown: Element | null | undefined;
  let veil: Element | undefined;
  const follow = (target: EventTarget | null): void => {
    const active = [target as Element | null, root.activeElement]
      .map((element) => element?.closest(".node, .edge"))
      .find(Boolean);
    if (active === shown) return;
    shown = active;
    veil?.remove();
    const lit = active ? litBy(active, root) : [];
    veil = lit.length > 0 ? root.appendChild(veilWith(lit)) : undefined;
  };
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, ({ target }) => follow(target));
  for (const type of ["pointerout", "focusout"])
    root.addEventListener(type, (event) => follow((event as FocusEvent).relatedTarget));
}

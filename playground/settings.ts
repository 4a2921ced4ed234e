import type { Attributes } from "sugi";

const SWITCHES = ["like", "highlight", "fold", "accessible", "compact"] as const;
type Switch = (typeof SWITCHES)[number];

/** The form of switches. Its state is stored as URL parameters, in links and in examples. */
export class Settings {
  readonly #form: HTMLFormElement;

  constructor(form: HTMLFormElement, onChange: (changesLayout: boolean) => void) {
    this.#form = form;
    form.addEventListener("input", ({ target }) => {
      this.#showWidth();
      onChange(["like", "fold", "maxwidth"].includes((target as HTMLInputElement).name));
    });
  }

  isOn(name: Switch): boolean {
    return this.#field(name).checked;
  }

  /** The graph attributes that the switches stand for. */
  get attributes(): Attributes {
    const attributes: Attributes = {};
    for (const name of ["highlight", "accessible", "compact"] as const)
      if (this.isOn(name)) attributes[name] = true;
    if (this.isOn("fold")) attributes.maxwidth = this.#field("maxwidth").value;
    if (this.#field("theme").value) attributes.theme = this.#field("theme").value;
    return attributes;
  }

  save(): string {
    const saved = new URLSearchParams();
    for (const name of SWITCHES) {
      const { checked, defaultChecked } = this.#field(name);
      if (checked !== defaultChecked) saved.set(name, checked ? "1" : "0");
    }
    if (this.isOn("fold")) saved.set("maxwidth", this.#field("maxwidth").value);
    if (this.#field("theme").value !== "auto") saved.set("theme", this.#field("theme").value);
    return String(saved);
  }

  /** What `text` does not mention returns to its default. */
  restore(text: string): void {
    const saved = new URLSearchParams(text);
    this.#form.reset();
    for (const name of SWITCHES) if (saved.has(name)) this.#field(name).checked = saved.get(name) === "1";
    for (const name of ["maxwidth", "theme"])
      this.#field(name).value = saved.get(name) ?? this.#field(name).value;
    this.#showWidth();
  }

  #field(name: string): HTMLInputElement {
    return this.#form.elements.namedItem(name) as HTMLInputElement;
  }

  #showWidth(): void {
    this.#field("points").value = `${this.#field("maxwidth").value} pt`;
  }
}

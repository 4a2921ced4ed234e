const STORAGE_KEY = "sugi-scheme";

/** Light or dark: the system's choice, until the button makes another. */
export class Scheme {
  readonly #system = matchMedia("(prefers-color-scheme: dark)");
  readonly #button: HTMLElement;
  #chosen = recall();

  constructor(button: HTMLElement, onChange: () => void) {
    this.#button = button;
    const update = (): void => {
      this.#apply();
      onChange();
    };
    this.#system.addEventListener("change", update);
    button.addEventListener("click", () => {
      const dark = !this.isDark;
      this.#chosen = dark === this.#system.matches ? "" : dark ? "dark" : "light";
      remember(this.#chosen);
      update();
    });
    this.#apply();
  }

  get isDark(): boolean {
    return this.#chosen ? this.#chosen === "dark" : this.#system.matches;
  }

  #apply(): void {
    document.documentElement.dataset.scheme = this.isDark ? "dark" : "light";
    this.#button.setAttribute("aria-pressed", String(this.isDark));
  }
}

function recall(): string {
  try {
    return localStorage.getItem(STORAGE_KEY) ?? "";
  } catch {
    return "";
  }
}

function remember(choice: string): void {
  try {
    localStorage.setItem(STORAGE_KEY, choice);
  } catch {
    // Where storage is blocked, the choice lasts for this visit.
  }
}

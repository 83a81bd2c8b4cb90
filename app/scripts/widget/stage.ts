// Puts the server's markup on screen, without losing the person's place in it.

function part(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the widget has no #${id}`);
  return element;
}

export const view = part("view");
const overlay = part("overlay");
const trouble = part("trouble");

/** How far down the document the control that was last used is. */
let near: number | undefined;

export function noteControl(control: Element): void {
  if (view.contains(control)) near = control.getBoundingClientRect().bottom + scrollY;
}

interface Showing {
  keepTyping: boolean;
  takeFocus: boolean;
  /** The tool that has just answered. */
  after?: string;
}

/** A `dialog` opens over the view. Any other markup replaces it. */
export function show(html: string, { keepTyping, takeFocus, after }: Showing): void {
  if (html.startsWith("<dialog")) {
    overlay.innerHTML = html;
    overlay.style.setProperty("--near", `${near ?? 0}px`);
    overlay.querySelector("dialog")?.showModal();
    return;
  }
  const focused = document.activeElement && view.contains(document.activeElement) && identity(document.activeElement);
  const unfolded = all("details[open]").map(identity);
  const typed = new Map(keepTyping ? all<HTMLInputElement>(TYPED).filter(isEdited).map((field) => [identity(field), field]) : []);
  view.innerHTML = html;
  for (const fold of all<HTMLDetailsElement>("details")) fold.open ||= unfolded.includes(identity(fold));
  for (const field of all<HTMLInputElement>(TYPED)) {
    const before = typed.get(identity(field));
    if (before) Object.assign(field, { value: before.value, checked: before.checked });
  }
  for (const words of all("[data-shown-after]")) words.hidden = words.dataset.shownAfter !== after;
  const same = all("button, input, select, summary").find((control) => identity(control) === focused);
  ((takeFocus ? view.querySelector<HTMLElement>("[data-autofocus]") : null) ?? same)?.focus({ preventScroll: true });
}

/** Says what went wrong; with no words, takes that away. */
export function complain(words: string): void {
  trouble.textContent = words;
  const isPlaced = near !== undefined && view.hasChildNodes();
  trouble.toggleAttribute("data-placed", isPlaced);
  const lowest = view.offsetHeight - trouble.offsetHeight - 8;
  trouble.style.top = isPlaced ? `${Math.max(8, Math.min((near ?? 0) + 8, lowest))}px` : "";
}

/** Puts back a slider whose change was not stored. */
export function resetSliders(): void {
  for (const slider of all<HTMLInputElement>("input[data-action]")) {
    slider.value = slider.defaultValue;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

const TYPED = "form :is(input:not([type=hidden]), select)";

/** What the person left as it was follows the server. */
function isEdited(field: HTMLInputElement | HTMLSelectElement): boolean {
  if (field instanceof HTMLSelectElement) return !field.selectedOptions[0]?.defaultSelected;
  return ["checkbox", "radio"].includes(field.type) || field.value !== field.defaultValue;
}

function all<Found extends Element = HTMLElement>(selector: string): Found[] {
  return [...view.querySelectorAll<Found>(selector)];
}

/** Tells the same control in two drawings of a screen. */
function identity(control: Element): string {
  const names = ["name", "data-action", "data-key", "popovertarget", "class"].map((name) => control.getAttribute(name));
  const choice = control.matches("[type=radio]") && control.getAttribute("value");
  return JSON.stringify([control.closest("[data-card-id]")?.getAttribute("data-card-id"), names, choice]);
}

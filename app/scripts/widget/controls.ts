// Turns what the markup declares into calls. It knows no tool and no screen.

/** The value of a `data-action` attribute. With no tool, it only asks for the view again. */
export interface Call {
  tool?: string;
  args?: Record<string, unknown>;
  /** The field of `args` that a control's values go in, in place of `args` itself. */
  valuesIn?: string;
}

export type Act = (call: Call, control: Element) => void;

/** Arrow keys change a slider step by step; it has settled once they pause for this long. */
const SETTLES_MS = 250;

export function listenToControls(act: Act, openLink: (href: string) => void): void {
  const send = (control: Element, fields: Iterable<Element> = []) => {
    const call = JSON.parse(control.getAttribute("data-action") ?? "{}") as Call;
    const args = call.args ?? {};
    const values = Object.fromEntries([...fields].flatMap(namedValue));
    Object.assign((call.valuesIn && args[call.valuesIn]) ?? args, values);
    act({ ...call, args }, control);
  };
  // A sandbox without `allow-forms` fires no submit event, so forms are sent by hand.
  const submit = (form: HTMLFormElement, event: Event) => {
    event.preventDefault();
    if (!form.reportValidity()) return;
    send(form, form.elements);
    // A secret is sent once.
    if (form.querySelector("[type=password]")) form.reset();
  };

  addEventListener("click", (event) => {
    const control = (event.target as Element).closest("a[href], button");
    if (event.target instanceof HTMLDialogElement) event.target.close();
    if (control instanceof HTMLAnchorElement) {
      event.preventDefault();
      openLink(control.getAttribute("href") ?? "");
    } else if (control instanceof HTMLButtonElement) {
      if (control.dataset.key) press(control.dataset.key, control.form);
      else if ("close" in control.dataset) control.closest("dialog")?.close();
      else if (control.dataset.action) send(control);
      else if (control.type === "submit" && control.form) submit(control.form, event);
    }
  });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && target instanceof HTMLInputElement && target.form) submit(target.form, event);
  });

  let settling: number | undefined;
  addEventListener("input", ({ target }) => {
    for (const words of document.querySelectorAll<HTMLElement>("[data-shown-after]")) words.hidden = true;
    if (!(target instanceof HTMLInputElement && target.dataset.action)) return;
    clearTimeout(settling);
    const [min, max] = [Number(target.min), Number(target.max)];
    target.style.setProperty("--filled", `${(100 * (target.valueAsNumber - min)) / (max - min)}%`);
  });
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.dataset.action)) return;
    clearTimeout(settling);
    settling = setTimeout(send, SETTLES_MS, target, [target]);
  });
}

function namedValue(element: Element): [string, string | boolean][] {
  const field = element as HTMLInputElement;
  const isUnchecked = ["checkbox", "radio"].includes(field.type) && !field.checked;
  if (!field.name || !field.value || field.disabled || isUnchecked) return [];
  return [[field.name, field.type === "checkbox" && !field.hasAttribute("value") ? true : field.value]];
}

/** A key of a keypad. */
function press(key: string, form: HTMLFormElement | null): void {
  const field = form?.querySelector<HTMLInputElement>("input[data-keyed]");
  if (!field) return;
  if (key === "clear") field.value = "";
  else if (key === "back") field.value = field.value.slice(0, -1);
  else if (field.maxLength < 0 || field.value.length < field.maxLength) field.value += key;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Runs each `data-countdown` for as long as it is on screen. */
export function startCountdowns(root: Element, onZero: () => void): void {
  for (const clock of root.querySelectorAll<HTMLElement>("[data-countdown]")) {
    const seconds = Number(clock.dataset.countdown);
    if (!(seconds > 0)) continue;
    const end = Date.now() + seconds * 1000;
    const timer = setInterval(() => {
      const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      if (left === 0 || !clock.isConnected) clearInterval(timer);
      if (left === 0 && clock.isConnected) onZero();
    }, 250);
  }
}

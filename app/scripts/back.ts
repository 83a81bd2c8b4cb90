// Makes Back close an open dialog. A dialog adds an entry to the history, over the page's own. One that is closed in
// another way leaves its entry there, since taking it out could cancel a link that was just followed. Back skips it.

type Place = "over" | "under";

const place = (): Place | undefined => (history.state as { dialog?: Place } | null)?.dialog;
/** On a phone, the unfolded conversation is as good as one. */
const openDialog = (): HTMLElement | null =>
  document.querySelector("dialog[open]") ?? document.querySelector("[data-unfolded] .conversation-toggle");

export function closeDialogsOnBack(): void {
  let hasBeenOver = place() === "over";
  new MutationObserver(() => {
    if (!openDialog() || place() === "over") return;
    history.replaceState({ dialog: "under" }, "");
    history.pushState({ dialog: "over" }, "");
    hasBeenOver = true;
  }).observe(document.body, { subtree: true, attributeFilter: ["open", "data-unfolded"] });

  addEventListener("popstate", (event) => {
    hasBeenOver ||= place() === "over";
    if (place() !== "under" || !hasBeenOver) return;
    hasBeenOver = false;
    // The router has nothing to do: the page is the same.
    event.stopImmediatePropagation();
    const dialog = openDialog();
    if (dialog instanceof HTMLDialogElement) dialog.close();
    else if (dialog) dialog.click();
    else history.back();
  });
}

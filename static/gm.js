// The GM's keyboard, on the pages whose <main> is "keyed". G, Z and Y work on all. It builds on table.js.
"use strict";

const TYPING = "input:not([type=radio], [type=checkbox]), textarea, select";
const CYCLES = { t: "target", w: "weapon" };
const HISTORY = /^[zy]$/;
// The masthead comes first, and offers Z or Y on the board only when they are not the fight's own.
// A question on the page comes before both.
const controlFor = (key) =>
  [...$$("[data-own-key]"), ...$$(".history [data-key], .keyed [data-key], #find"), ...$$("#more [data-key]")].find((control) => control.dataset.key === key);

function press(key) {
  if (dialog.open) return;
  // What Z takes back is named on the page, which must first catch up with the last action.
  if (HISTORY.test(key) && lane.stale && !lane.lost) {
    lane.stale = false;
    lane.queue.unshift(() => press(key));
    return redraw();
  }
  if (key in CYCLES) {
    const radios = $$(`.board [name=${CYCLES[key]}]:enabled`);
    return radios[(radios.findIndex((radio) => radio.checked) + 1) % radios.length]?.click();
  }
  const control = controlFor(key);
  if (!control?.matches(TYPING)) return control?.click();
  control.focus();
  control.select();
}

on("keydown", (event) => {
  const { target } = event;
  let key = event.key?.toLowerCase();
  if (!key || !($(".keyed") || HISTORY.test(key) || key === "g") || dialog.open || event.altKey) return;
  if (target.matches(TYPING)) {
    if (key === "escape") target.blur();
    // Space and Enter attack from the dice boxes too.
    if (!target.closest("#own-dice") || (key !== " " && key !== "enter")) return;
    target.blur();
    key = " ";
  } else if (event.ctrlKey || event.metaKey) {
    if (key !== "z") return;
    if (event.shiftKey) key = "y";
  } else if (key === "enter" && target.matches(".board [type=radio]")) {
    key = " ";
  } else if (key === " " && target.matches("button:not([data-key=' ']), summary, [type=checkbox]")) {
    return;
  }
  if (!/^([ 1-9a-z]|arrow(left|right))$/.test(key)) return;
  event.preventDefault();
  // Each waits for the page before it, so quick keys are never stale. A held key is one press.
  if (controlFor(key)?.matches(TYPING)) press(key);
  else if (!event.repeat) whenIdle(() => press(key));
});

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest(":is(.keyed, .history) :is(button, summary, a)");
    // Space belongs to a button that the keyboard has reached, not to one that was clicked.
    if (event.detail) button?.blur();
    // A quick second click waits its turn like a key.
    if (!button?.matches("button[data-key]") || !lane.busy.size) return;
    event.preventDefault();
    whenIdle(() => press(button.dataset.key));
  },
  true,
);
dialog.addEventListener("close", () => setTimeout(() => $(".keyed :is(button, a):focus:not(:focus-visible)")?.blur()));

// After a failure the GM should look before the keys pressed since go on.
document.body.addEventListener("failed", () => (lane.queue.length = 0));

function showCurrentPlace() {
  const place = $("#order [aria-current]");
  if (place) $("#order").scrollTop = place.offsetTop - $("#order").clientHeight / 2;
}
document.body.addEventListener("redrawn", showCurrentPlace);
showCurrentPlace();

on("input", ({ target }) => {
  if (target.matches(".board :is([name=target], [name=weapon], #modifier)")) refresh();

  const filter = target.closest("[data-filter]");
  if (filter) {
    history.replaceState(history.state, "", `?${new URLSearchParams(new FormData(filter))}`);
    refresh();
  }
});

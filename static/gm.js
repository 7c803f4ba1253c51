// The GM's keyboard, and the previews of monsters being added. It builds on table.js.
"use strict";

const TYPING = "input:not([type=radio], [type=checkbox]), textarea, select";
const CYCLES = { t: "target", w: "weapon" };

function press(key) {
  if (dialog.open) return;
  if (key in CYCLES) {
    const radios = $$(`.board [name=${CYCLES[key]}]`);
    return radios[(radios.findIndex((radio) => radio.checked) + 1) % radios.length]?.click();
  }
  const control = $$(".board [data-key]").find((one) => one.dataset.key === key);
  if (control?.matches(TYPING)) control.focus();
  else control?.click();
}

on("keydown", (event) => {
  const { target } = event;
  if (event.key === "Enter" && target.matches(".lineup [name=search]")) {
    event.preventDefault();
    return preview(target.closest(".lineup"), { pick: "first" });
  }
  if (!$(".board") || dialog.open || event.altKey) return;
  let key = event.key.toLowerCase();
  if (target.matches(TYPING)) {
    if (key === "escape") target.blur();
    // Space and Enter attack from the dice boxes too.
    if (!target.closest("#own-dice") || (key !== " " && key !== "enter")) return;
    target.blur();
    key = " ";
  } else if (event.ctrlKey || event.metaKey) {
    if (key !== "z") return;
    if (event.shiftKey) key = "y";
  }
  if (!/^[ 1-9adeimrstwyz]$/.test(key)) return;
  event.preventDefault();
  // Each waits for the board before it, so quick keys are never stale. A held key is one press.
  if (key === "d") press(key);
  else if (!event.repeat) whenIdle(() => press(key));
});

// A quick second click waits its turn in the same way.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest(".board button[data-key]");
    if (!button || !lane.busy.size) return;
    event.preventDefault();
    whenIdle(() => press(button.dataset.key));
  },
  true,
);

// After a failure the GM should look before the keys pressed since go on.
document.body.addEventListener("failed", () => (lane.queue.length = 0));

function showCurrentPlace() {
  const place = $("#order [aria-current]");
  if (place) $("#order").scrollTop = place.offsetTop - $("#order").clientHeight / 2;
}
document.body.addEventListener("redrawn", showCurrentPlace);
showCurrentPlace();

// A lineup's rows live in its form, so each preview must be sent with the answer to the last.
let typingTimer;
function preview(lineup, values = {}) {
  clearTimeout(typingTimer);
  whenIdle(() => lineup.isConnected && htmx.ajax("POST", lineup.dataset.preview, { source: lineup, values }));
}

on("click", ({ target }) => {
  const button = target.closest(".lineup button[name]");
  if (button) preview(button.closest(".lineup"), { [button.name]: button.value });
});

document.addEventListener(
  "submit",
  (event) => {
    if (!$(".lineup", event.target)) return;
    clearTimeout(typingTimer);
    if (!lane.busy.size) return;
    event.preventDefault();
    event.stopPropagation();
    const { target, submitter } = event;
    whenIdle(() => target.isConnected && target.requestSubmit(submitter));
  },
  true,
);

on("input", ({ target }) => {
  if (target.matches("[data-previews]")) {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(preview, 120, target.closest(".lineup"));
  }

  if (target.matches(".board :is([name=target], [name=weapon], #modifier)")) refresh();

  const filter = target.closest("[data-filter]");
  if (filter) {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(filter))}`);
    refresh();
  }

  // Correcting one AC blanks its untouched twin, for the server to work out.
  const acs = "[name$=-ac_descending], [name$=-ac_ascending]";
  for (const twin of target.matches(acs) ? $$(acs, target.closest(".kind")) : []) {
    if (twin !== target && twin.value === twin.defaultValue) twin.value = "";
  }
});

on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.hx.retarget?.startsWith("#lineup-")) return;
  const search = $("[name=search]", $(ctx.hx.retarget) ?? dialog);
  if (search && ctx.request.body.has("pick") && !$(`${ctx.hx.retarget} .no-match`)) search.value = "";
  if (ctx.hx.retarget === "#lineup-start") announce("lined-up");
});

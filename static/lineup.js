// The previews of monsters being added. It builds on table.js.
"use strict";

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

  // A doubt is answered once its field is corrected.
  const row = target.closest(".kind");
  const field = target.name?.split("-").pop();
  for (const doubt of row && field ? $$(`[data-about~="${field}"]`, row) : []) {
    doubt.hidden = target.value !== target.defaultValue;
    doubt.closest("label")?.classList.toggle("doubted", !doubt.hidden);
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

on("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".lineup [name=search]")) return;
  event.preventDefault();
  preview(event.target.closest(".lineup"), { pick: "first" });
});

// Back would bring the page back without the monsters that were lined up.
let keptAs = `lineup ${location.pathname}`;
document.body.addEventListener("redrawn", () => (keptAs = `lineup ${location.pathname}`));

function keepLineup() {
  const form = $("#lineup-start")?.closest("form");
  if (form) sessionStorage.setItem(keptAs, new URLSearchParams(new FormData(form)));
}

function restoreLineup() {
  const kept = new URLSearchParams(sessionStorage.getItem(keptAs) ?? "");
  const lineup = $("#lineup-start");
  if (!lineup || !kept.has("row")) return;
  $("[name=paste]", lineup).value = kept.get("paste");
  for (const [name, value] of kept) {
    if (!/^(row|removed|r[0-9a-f]{8}-)/.test(name)) continue;
    lineup.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  preview(lineup);
}

addEventListener("pagehide", keepLineup);
document.body.addEventListener("leaving", keepLineup);
addEventListener("load", () => performance.getEntriesByType("navigation")[0]?.type === "back_forward" && restoreLineup());
document.body.addEventListener("returned", restoreLineup);

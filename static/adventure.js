// The Adventure page: its list of rooms, and dropping in a file.
// It builds on table.js and pages.js.
"use strict";

const ODDS_RETRY_MS = 800;
let keyTimer;

function loadKey() {
  clearTimeout(keyTimer);
  const key = $("#key");
  if (!key) return;
  const values = { ...Object.fromEntries(new URLSearchParams(location.search)), q: $("#go-to").value };
  return htmx.ajax("GET", key.dataset.url, { source: key, target: key, swap: "innerMorph", values });
}

function showOdds() {
  // What is found takes the place of the list, which has the odds.
  if ($("#go-to")?.value.trim()) return;
  for (const slot of $$("[data-odds-of]")) {
    slot.textContent = $(`[data-odds-for="${slot.dataset.oddsOf}"]`)?.textContent ?? "";
  }
  clearTimeout(keyTimer);
  if ($("#key [data-pending]") && !document.hidden) keyTimer = setTimeout(loadKey, ODDS_RETRY_MS);
}

let markedLine;
function keepLineInView() {
  const [key, line] = [$("#key"), $("#key li [aria-current]")];
  if (!line || line.href === markedLine) return;
  markedLine = line.href;
  scrollWithin(key, line);
}

on("htmx:after:request", ({ detail: { ctx } }) => {
  if (inLane(ctx)) $("#looked-at")?.toggleAttribute("hx-morph-skip", ctx.response.headers.has("Searchers-Same-Room"));
});

on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.hx.retarget === "#dialog") return;
  showOdds();
  if (ctx.hx.retarget !== "#live") return keepLineInView();
  if (ctx.arrives) markedLine = null;
  // A quiet turn changes nothing in the key.
  if (!ctx.response.headers.has("Searchers-Same-Room")) loadKey();
  if (ctx.sourceElement.id === "pin-room") ctx.sourceElement.reset();
});
on("visibilitychange", showOdds);
showOdds();
keepLineInView();

on("click", ({ target }) => target.closest("#key #hits a:not([data-dialog])") && ($("#go-to").value = ""));
on("input", ({ target }) => target.id === "go-to" && loadKey());
on("keydown", async (event) => {
  const box = event.target;
  if (box.id !== "go-to" || event.key !== "Enter") return;
  box.blur();
  // The list may be behind the typing, and keys pressed meanwhile must wait for the new room.
  lane.busy.add(box);
  try {
    const query = new URLSearchParams(location.search);
    query.set("q", box.value);
    const found = await fetch(`${$("#key").dataset.url}?${query}`).then((answer) => answer.text());
    const first = $("li a", new DOMParser().parseFromString(found, "text/html"));
    if (first) {
      box.value = "";
      if (first.matches("[data-dialog]")) loadKey().then(() => openDialog(first.getAttribute("href")));
      else look(first.getAttribute("href"));
    } else {
      lane.queue.length = 0;
    }
  } finally {
    lane.busy.delete(box);
    advance();
  }
});

on("change", ({ target }) => target.id === "module" && target.files.length && target.form.requestSubmit());
// Otherwise choosing the same file again, once it is mended, would do nothing.
document.body.addEventListener("failed", () => $("#module") && ($("#module").value = ""));
on("dragover", (event) => $("#module") && event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", (event) => {
  if (!$("#module") || !event.dataTransfer.files.length) return;
  event.preventDefault();
  $("#module").files = event.dataTransfer.files;
  $("#module").form.requestSubmit();
});

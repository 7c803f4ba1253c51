// What every page needs: dialogs, messages, and staying in step with the table.
// campaigns/replies.py is the other half of each answer handled here.
"use strict";

const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (name, handler) => document.addEventListener(name, handler);
const announce = (name) => document.body.dispatchEvent(new Event(name));
const dialog = $("#dialog");
const live = $("#live");

let toastTimer;
function toast(message, bad = false) {
  const box = $("#toast");
  box.textContent = message;
  box.className = bad ? "bad" : "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 3000 + 50 * message.length);
}
toast($("#toast").textContent.trim());

function complain(source, message) {
  // An open dialog covers the toast.
  const slot =
    (source.isConnected && source.closest("form")?.querySelector(".problem")) ||
    (dialog.open && $(".problem", dialog));
  if (slot) {
    slot.textContent = message;
    slot.scrollIntoView({ block: "nearest" });
  } else {
    dialog.close();
    toast(message, true);
  }
  announce("failed");
}

// Requests that change or redraw the page share one lane, so an old answer never lands on a new one.
const lane = { busy: new Set(), queue: [], stale: false, revision: null };
const inLane = (ctx) => !ctx.sourceElement.closest("[hx-sync]");
const isRefresh = (ctx) => ctx.sourceElement === live;

function whenIdle(task) {
  lane.queue.push(task);
  advance();
}

function advance() {
  while (!lane.busy.size && lane.queue.length) lane.queue.shift()();
  if (lane.busy.size || !live) return;
  const behind = lane.revision !== null && lane.revision !== $("#main").dataset.revision;
  if (!lane.stale && !behind) return;
  lane.stale = false;
  lane.revision = null;
  const values = {};
  for (const [name, value] of $("#turn[data-turn] [name=turn]") ? new FormData($("#turn")) : []) {
    if (["turn", "target", "weapon", "modifier"].includes(name)) values[name] = value;
  }
  htmx.ajax("GET", location.pathname + location.search, { source: live, values });
}

function refresh() {
  lane.stale = true;
  advance();
}

on("htmx:before:request", ({ detail: { ctx } }) => {
  if (inLane(ctx)) lane.busy.add(ctx);
  ctx.turn = $("#turn")?.dataset.turn;
  ctx.revision = $("#main")?.dataset.revision;
  if (ctx.sourceElement.matches("form")) $$(".problem").forEach((slot) => (slot.textContent = ""));
});

on("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { status, headers } = ctx.response;
  if (status < 400 || headers.has("HX-Retarget")) return;
  event.preventDefault();
  if (isRefresh(ctx)) return status < 500 ? location.reload() : showOffline(true);
  const ours = headers.get("Content-Type")?.startsWith("text/plain");
  complain(ctx.sourceElement, ours ? ctx.text : `The server could not do that (${status}).`);
});

on("htmx:error", ({ detail: { ctx } }) => {
  if (!ctx) return;
  if (live) showOffline(true);
  if (!isRefresh(ctx) && ctx.request.method === "POST" || ctx.target === dialog) {
    complain(ctx.sourceElement, "No answer from the server. Check the connection and try again.");
  }
});

on("htmx:after:swap", ({ detail: { ctx } }) => {
  const target = ctx.hx.retarget;
  if (target === "#dialog") {
    if (!dialog.open) dialog.showModal();
    const boxes = $$("input:not([type=radio], [type=checkbox]), textarea", dialog);
    const first = boxes.find((box) => box.offsetParent);
    const laptop = matchMedia("(pointer: fine)").matches;
    ($("[aria-invalid]", dialog) || $("[autofocus]", dialog) || (laptop && first) || dialog).focus();
  } else if (target === "#live") {
    showOffline(false);
    const form = $("#turn");
    if (ctx.request.method === "POST" && ctx.response.status < 400) form?.reset();
    // What was picked is kept for as long as its turn lasts.
    else if (form && form.dataset.turn !== ctx.turn) {
      for (const field of form.elements) if (field.type === "radio") field.checked = field.defaultChecked;
    }
    if ($("#main").dataset.revision !== ctx.revision) announce("redrawn");
  }
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  lane.busy.delete(ctx);
  // Let htmx free its own queue first.
  setTimeout(advance);
});

on("done", ({ target, detail }) => {
  if (dialog.contains(target)) dialog.close();
  else if (target.matches?.("form")) target.reset();
  if (detail.message) toast(detail.message);
  if (live) refresh();
  else location.reload();
});
on("problem", ({ target, detail }) => complain(target.closest ? target : document.body, detail.message));
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

on("click", ({ target }) => {
  for (const menu of $$(".menu[open]")) if (target.closest("summary")?.parentNode !== menu) menu.open = false;
});

on("click", (event) => {
  const clicked = event.target.closest("[data-dialog], [data-close], [data-copy], [data-print], [data-tick-all]");
  if (!clicked || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { dataset } = clicked;
  if ("dialog" in dataset) {
    htmx.ajax("GET", clicked.href, { source: dialog, target: dialog });
  } else if ("close" in dataset) {
    dialog.close();
  } else if ("print" in dataset) {
    print();
  } else if ("tickAll" in dataset) {
    const boxes = $$("input", clicked.closest("fieldset"));
    const all = boxes.every((box) => box.checked);
    boxes.forEach((box) => (box.checked = !all));
    for (const name of ["input", "change"]) boxes[0].dispatchEvent(new Event(name, { bubbles: true }));
  } else {
    // navigator.clipboard does not exist over the plain HTTP that phones use at a table.
    getSelection().selectAllChildren($(dataset.copy));
    toast(document.execCommand("copy") ? "Copied." : "It is selected; copy it from there.");
  }
});

// One stream a page, and none while it is hidden: a browser allows only six connections to a host.
const SILENCE = 25000;
const RETRY = 1500;
let stream, watchdog;

function showOffline(offline) {
  $("#offline").hidden = !offline;
}

function reconnectIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    if (delay === SILENCE) showOffline(true);
    connect();
  }, delay);
}

function connect() {
  stream?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  stream = new EventSource(live.dataset.stream);
  reconnectIn(SILENCE);
  stream.onmessage = ({ data }) => {
    reconnectIn(SILENCE);
    lane.revision = data;
    if (data === $("#main").dataset.revision) showOffline(false);
    advance();
  };
  stream.addEventListener("recheck", connect);
  stream.onerror = () => {
    // A stream that was refused, not lost: a refresh finds out why. Leaving the page closes it in
    // the same way, so wait until that would be over.
    if (stream.readyState === EventSource.CLOSED) setTimeout(refresh, 250);
    else showOffline(true);
    stream.close();
    reconnectIn(RETRY);
  };
}

if (live) {
  connect();
  on("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => showOffline(true));
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
}

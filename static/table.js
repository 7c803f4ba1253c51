// What every page needs: dialogs, messages, and staying in step with the table.
// web/replies.py is the other half of each answer handled here.
"use strict";

const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (name, handler) => document.addEventListener(name, handler);
const announce = (name) => document.body.dispatchEvent(new Event(name));
const dialog = $("#dialog");
const live = $("#live");

const SUBMITS = "button:not([type=button]):enabled";
const NO_ANSWER = "No answer from the server. Check the connection and try again.";
const DICE = "#turn :is(#d20, #damage, #modifier)";
document.cookie = `searchers_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=34560000; samesite=lax`;

// htmx would do this on a timer, and a key pressed before then would post its form with a page load.
on("DOMContentLoaded", () => htmx.process(document.body));

// A script that few pages need, such as the map's, is loaded once its element appears.
for (const name of ["DOMContentLoaded", "htmx:after:swap"]) on(name, () => $$("[data-needs]").forEach(({ dataset }) => import(dataset.needs)));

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
const lane = { busy: new Set(), queue: [], stale: false, arriving: false, revision: null, lost: null, slow: 0 };
const inLane = (ctx) => !ctx.sourceElement.closest("[hx-sync]");
const isRefresh = (ctx) => ctx.sourceElement === live;

function whenIdle(task) {
  lane.queue.push(task);
  advance();
}

function advance() {
  while (!lane.busy.size && lane.queue.length) lane.queue.shift()();
  if (lane.busy.size || !live) return;
  clearTimeout(lane.slow);
  $("#sending").hidden = true;
  const behind = lane.revision !== null && lane.revision !== $("#main").dataset.revision;
  if (!lane.stale && !behind) return;
  lane.stale = false;
  lane.revision = null;
  if (lane.lost) return askIfItCounted(lane.lost);
  redraw();
}

function redraw() {
  const values = {};
  for (const [name, value] of $("#turn[data-turn] [name=turn]") ? new FormData($("#turn")) : []) {
    if (["turn", "target", "weapon", "modifier"].includes(name)) values[name] = value;
  }
  htmx.ajax("GET", location.pathname + location.search, { source: live, values });
}

// A redirect to this very page is drawn in place: a load would lose keys. pages.js does the GM's others.
function followInPlace(address) {
  const { pathname, search, hash } = new URL(address, location);
  if (!live || hash || pathname !== location.pathname || !["", location.search].includes(search)) return false;
  lane.arriving = true;
  refresh();
  return true;
}

function putAway(source) {
  if (dialog.contains(source)) dialog.close();
  else if (source.matches?.("form")) source.reset();
}

// A new page would bring a new key, and with it a second chance to apply the same tap.
async function askIfItCounted(ctx) {
  lane.busy.add(ctx);
  try {
    const { status, headers } = await fetch(ctx.request.action, {
      method: "POST",
      body: ctx.request.body,
      headers: { "HX-Request": "true", "Searchers-Only-Asking": "true" },
      signal: AbortSignal.timeout(10000),
    });
    if (status < 300) {
      lane.lost = null;
      $$(".problem").forEach((slot) => (slot.textContent = ""));
      if (dialog.contains(ctx.sourceElement)) dialog.close();
      ctx.sourceElement.reset();
      toast("That counted.");
      if (headers.has("HX-Redirect")) location.assign(headers.get("HX-Redirect"));
    }
    redraw();
  } catch {
    showOffline(true);
  }
  lane.busy.delete(ctx);
  setTimeout(advance);
}

function refresh() {
  lane.stale = true;
  advance();
}

let repeats = 0;
on("htmx:config:request", ({ detail: { ctx } }) => {
  const { body } = ctx.request;
  if (isRefresh(ctx) && lane.arriving) {
    ctx.request.headers["Searchers-Arriving"] = "true";
    lane.arriving = false;
  }
  // Each press of these is meant, so each gets a key of its own.
  if (ctx.sourceElement.matches("[data-repeats]")) body.set("key", `${body.get("key")}.${++repeats}`);
});

const isWrite = (ctx) => ctx.request.method === "POST" && ctx.sourceElement.matches("form");
function giveDiceBack({ dice = [] }) {
  if (dice.every(([box]) => !box.value)) for (const [box, typed] of dice) box.value = typed;
}

on("htmx:before:request", ({ detail: { ctx } }) => {
  if (inLane(ctx)) lane.busy.add(ctx);
  if (isWrite(ctx) && live) {
    lane.lost = null;
    clearTimeout(lane.slow);
    lane.slow = setTimeout(() => ($("#sending").hidden = false), 400);
  }
  // Emptied now and not when the answer comes, which may be while the next dice are typed.
  if (ctx.sourceElement.id === "turn") ctx.dice = $$(DICE).map((box) => [box, box.value, (box.value = "")]);
  ctx.turn = $("#turn")?.dataset.turn;
  ctx.revision = $("#main")?.dataset.revision;
  if (ctx.sourceElement.matches("form")) $$(".problem").forEach((slot) => (slot.textContent = ""));
});

on("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { status, headers } = ctx.response;
  if (ctx.hx.redirect && followInPlace(ctx.hx.redirect)) {
    event.preventDefault();
    return putAway(ctx.sourceElement);
  }
  if (status < 400 || headers.has("HX-Retarget")) return;
  event.preventDefault();
  giveDiceBack(ctx);
  if (status === 502 || status === 504) loseTheAnswer(ctx);
  if (ctx.moves) return location.assign(ctx.request.action);
  if (isRefresh(ctx)) return status < 500 ? location.reload() : showOffline(true);
  const ours = headers.get("Content-Type")?.startsWith("text/plain");
  complain(ctx.sourceElement, ours ? ctx.text : `The server could not do that (${status}).`);
});

function loseTheAnswer(ctx) {
  if (!isWrite(ctx) || ctx.request.body instanceof FormData) return;
  lane.lost = ctx;
  lane.stale = true;
}

on("htmx:error", ({ detail: { ctx } }) => {
  if (!ctx) return;
  if (live) showOffline(true);
  giveDiceBack(ctx);
  loseTheAnswer(ctx);
  if (!isRefresh(ctx) && ctx.request.method === "POST" || ctx.target === dialog) {
    complain(ctx.sourceElement, NO_ANSWER);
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
    const played = ctx.request.method === "POST" && ctx.response.status < 400;
    // What was picked or typed is kept for as long as its turn lasts.
    if (form && (played || form.dataset.turn !== ctx.turn)) {
      for (const field of form.elements) if (field.type === "radio") field.checked = field.defaultChecked;
      if (!played) $$(DICE).forEach((box) => (box.value = ""));
    }
    showWhatMatters();
    if ($("#main").dataset.revision !== ctx.revision) announce("redrawn");
  }
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  lane.busy.delete(ctx);
  // Let htmx free its own queue first.
  setTimeout(advance);
});

on("done", ({ target, detail }) => {
  putAway(target);
  if (detail.message) toast(detail.message);
  if (live) refresh();
  else location.reload();
});
on("told", ({ detail }) => toast(detail.message));
on("problem", ({ target, detail }) => complain(target.closest ? target : document.body, detail.message));

// Esc puts typed notes aside, and opening the same dialog brings them back.
const putAside = new Map();
dialog.addEventListener("cancel", () => {
  if (!$$("textarea", dialog).some((box) => box.value !== box.defaultValue)) return;
  putAside.set(dialog.dataset.from, [...dialog.children]);
  toast("What you typed is kept. Open it again to go on.");
});
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

function openDialog(href) {
  dialog.dataset.from = href;
  if (!putAside.has(href)) return htmx.ajax("GET", href, { source: dialog, target: dialog });
  dialog.replaceChildren(...putAside.get(href));
  putAside.delete(href);
  dialog.showModal();
}

// The second half of a double tap would land on whatever the first has put there.
const DOUBLE_TAP_MS = 450;
let lastTap = {};
document.addEventListener(
  "click",
  (event) => {
    const control = event.detail && event.target.closest("button, a[href]");
    if (!control) return;
    const { x, y, timeStamp } = event;
    const meant = control.form?.matches("[data-repeats]") || (control.matches("[data-key]") && event.pointerType === "mouse");
    if (!meant && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < 24) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    lastTap = { x, y, timeStamp };
  },
  true,
);

// A browser would press a form's first button, wherever the highlight is.
on("keydown", (event) => {
  const { form } = event.target;
  if (event.key !== "Enter" || event.isComposing || !form || !event.target.matches("input:not([data-previews])")) return;
  const buttons = [...form.elements].filter((control) => control.matches(SUBMITS));
  if (buttons.length === 1 || form.closest(".board")) return;
  event.preventDefault();
  buttons.find((control) => control.matches(".primary, [data-enter]"))?.click();
});

function scrollWithin(list, line) {
  const [inner, outer] = [line.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}

let plainTitle = document.title;
let alerted = "";
function showWhatMatters() {
  const alert = $("#alert")?.textContent.replace(/ .$/, "") ?? "";
  document.title = alert ? `● ${alert} · ${plainTitle}` : plainTitle;
  if (alert && alert !== alerted && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  alerted = alert;
  for (const list of $$(".targets, .sides ul")) {
    const marked = $(":checked", list)?.closest("label");
    if (marked) scrollWithin(list, marked);
  }
}
showWhatMatters();
addEventListener("scroll", () => document.body.classList.toggle("scrolled", scrollY > 120), { passive: true });

on("click", ({ target }) => {
  for (const menu of $$(".menu[open]")) if (target.closest("summary")?.parentNode !== menu) menu.open = false;
});

on("click", (event) => {
  const clicked = event.target.closest("[data-dialog], [data-close], [data-copy], [data-print], [data-tick-all]");
  if (!clicked || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { dataset } = clicked;
  if ("dialog" in dataset) {
    openDialog(clicked.href);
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

// Someone else's attack. In any doubt it is ignored, and the revision that follows brings a refresh.
function takeNews({ revision, concerns, parts }) {
  const [main, ours] = [$("#main"), $("#waiting")?.dataset.ours];
  if (!ours || $("#alert") || lane.busy.size || Number(main.dataset.revision) !== revision - 1) return;
  if (JSON.parse(ours).some((name) => concerns.includes(name))) return;
  for (const [place, html] of Object.entries(parts)) $(place).innerHTML = html;
  main.dataset.revision = revision;
  announce("redrawn");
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
  stream.addEventListener("news", ({ data }) => takeNews(JSON.parse(data)));
  stream.addEventListener("revealed", ({ data }) => document.dispatchEvent(new CustomEvent("revealed", { detail: Number(data) })));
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

// The review of a module: turning its pages, clicking its lines and dragging round its maps.
// It builds on table.js and pages.js. Each gesture presses a button that the keyboard can reach too.
"use strict";

const DRAG_PIXELS = 12;
const PICTURE_RETRY_MS = 1500;
const PICTURE_TRIES = 5;

on("change", ({ target }) => {
  if (!target.matches("[data-turns]")) return;
  const all = new URLSearchParams(location.search).has("all") ? "&all=yes" : "";
  look(`?page=${Number(target.value) || 1}${all}`);
});

// The corner at which a drag began, and the line that it began on.
let grip = null;

function edgesTo({ clientX, clientY }) {
  const page = $("#frames").getBoundingClientRect();
  const percent = (at, from, size) => Math.min(100, Math.max(0, ((at - from) / size) * 100));
  const across = [grip.x, clientX].map((x) => percent(x, page.left, page.width));
  const down = [grip.y, clientY].map((y) => percent(y, page.top, page.height));
  return { left: Math.min(...across), top: Math.min(...down), right: Math.max(...across), bottom: Math.max(...down) };
}

function outline({ left = 0, top = 0, right = 0, bottom = 0 }) {
  const sides = { x: left, y: top, width: right - left, height: bottom - top };
  for (const [name, percent] of Object.entries(sides)) $("#dragged")?.setAttribute(name, `${percent}%`);
}

const isDrag = (event) => Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > DRAG_PIXELS;

on("pointerdown", ({ target, button, clientX, clientY }) => {
  grip = !button && target.closest("#frames") ? { x: clientX, y: clientY, line: target.dataset.line } : null;
});
on("pointermove", (event) => grip && isDrag(event) && outline(edgesTo(event)));
on("pointercancel", () => {
  grip = null;
  outline({});
});
on("pointerup", (event) => {
  if (!grip) return;
  const edges = isDrag(event) && edgesTo(event);
  // Not its second click, which would take the first back.
  const line = !lane.busy.size && grip.line;
  grip = null;
  outline({});
  if (!edges) return line && document.getElementById(line).click();
  whenIdle(() => {
    for (const [name, percent] of Object.entries(edges)) $(`#edges [name=${name}]`).value = percent.toFixed(1);
    $("#take-map").click();
  });
});

// Ahead of table.js, whose Enter would press Keep it.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#edges input")) return;
  event.preventDefault();
  event.stopPropagation();
  $("#take-map").click();
}, true);

// The server draws only so many pages at once.
let tries = 0;
function drawAgain(picture) {
  if (++tries > PICTURE_TRIES) return toast("That page could not be drawn. Its lines are listed under it.", true);
  setTimeout(() => (picture.src += ""), PICTURE_RETRY_MS);
}
document.addEventListener("error", ({ target }) => target.matches?.("#paper img") && drawAgain(target), true);
document.addEventListener("load", ({ target }) => target.matches?.("#paper img") && (tries = 0, showPicked()), true);

function showPicked() {
  if (!$("#paper") || new URLSearchParams(location.search).has("page")) return;
  const sheet = $("#frames") ?? $("#paper");
  const parts = $$($(".asked", sheet) ? ".asked" : ".picked", sheet);
  // All of it, or as much as fits from its start.
  for (const part of parts.length ? [parts.at(-1), parts[0]] : []) scrollWithin($("#paper"), part);
}

// The list turns with the page, unless something above it is in use.
function showItsRooms() {
  const near = !$("#question, #choices[open]") && new URLSearchParams(location.search).has("page") && $("#read-rooms [data-near]");
  if (near) $("#findings").scrollTop += near.getBoundingClientRect().top - $("#findings").getBoundingClientRect().top;
}

let shownAt = location.search;
let shownLine = $("#paper .lines button")?.id;
on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.hx.retarget !== "#live" || !$("#paper")) return;
  const firstLine = $("#paper .lines button")?.id;
  if (firstLine !== shownLine) {
    $("#paper").scrollTop = 0;
    showItsRooms();
  }
  if (ctx.arrives || location.search !== shownAt || location.search === "?next" || location.search === "?all=yes") showPicked();
  [shownAt, shownLine] = [location.search, firstLine];
});
showPicked();

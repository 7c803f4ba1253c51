// The GM goes from page to page of a campaign with no load, which would lose keys and the stream.
// It builds on table.js. htmx keeps the history. <body> hears "leaving", and "returned" after Back.
"use strict";

const addressOf = ({ pathname, search }) => pathname + search;
// An upload holds the lane for long, and a load is what cancels it.
const canLook = (url) => url.href.startsWith($(".masthead .brand").href) && !$("progress");

let drawn = new URL(location);
let bound = null;
// The latest Back or Forward, until its page is drawn.
let returning = null;

function look(address) {
  bound = new URL(address, location);
  dialog.close();
  // Ahead of the keys that were pressed after it, which are meant for the new place.
  lane.queue.unshift(setOut);
  advance();
}

function setOut() {
  if (!bound) return;
  const { href } = bound;
  bound = null;
  lane.arriving = true;
  if (scrollY !== (history.state?.top ?? 0)) history.replaceState({ ...history.state, top: scrollY }, "");
  htmx.ajax("GET", href, { source: live, [href === location.href ? "replace" : "push"]: "true" });
}

on("click", (event) => {
  const link = event.target.closest("a[href]:not([download], [target], [href^='#'])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || !canLook(link)) return;
  event.preventDefault();
  look(link.href);
});

on("submit", (event) => {
  if (!event.target.matches("[role=search]")) return;
  event.preventDefault();
  look(`?${new URLSearchParams(new FormData(event.target))}`);
});

// Back and Forward take their turn in the lane, as htmx's own request would not.
on("htmx:before:history:restore", (event) => {
  event.preventDefault();
  if (!canLook(location)) return location.reload();
  [bound, returning] = [null, event];
  dialog.close();
  // If this request fails, the stream finds the page behind and asks again.
  $("#main").dataset.revision = "";
  refresh();
});

on("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.from = drawn.pathname;
  ctx.returns = isRefresh(ctx) ? returning : null;
  ctx.moves = ctx.push || ctx.replace;
});

on("htmx:before:response", ({ detail: { ctx } }) => ctx.hx.redirect && hideProgress(ctx.sourceElement));

on("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (event.defaultPrevented) return;
  if (ctx.hx.redirect) {
    if (!canLook(new URL(ctx.hx.redirect, location))) return;
    event.preventDefault();
    putAway(ctx.sourceElement);
    // A page that only leads on gives up its place in the history, or Back could never pass it.
    if (isRefresh(ctx) && addressOf(new URL(ctx.request.action, location)) === addressOf(location)) history.replaceState(history.state, "", ctx.hx.redirect);
    look(ctx.hx.redirect);
  } else if (ctx.hx.retarget === "#dialog") {
    ctx.push = ctx.replace = null;
  } else if (ctx.hx.retarget !== "#live") {
    if (!ctx.moves) return;
    // It is no page of the campaign, but a file, say.
    event.preventDefault();
    location.assign(ctx.request.action);
  } else if (isRefresh(ctx) && ctx.returns === returning) {
    // A morph would carry typing, scrolling and open menus along. Only from room to room is that wanted.
    ctx.arrives = new URL(ctx.response.raw.url).pathname !== drawn.pathname || ((ctx.moves || ctx.returns) && !$(".explore, .review"));
    if (!ctx.arrives) return;
    ctx.hx.reswap = "innerHTML settle:0";
    announce("leaving");
  } else if (returning || ctx.from !== drawn.pathname) {
    // The answer draws a page that has been left.
    event.preventDefault();
    refresh();
  }
});

on("htmx:error", ({ detail: { ctx } }) => ctx?.moves && complain(live, NO_ANSWER));

on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.hx.retarget !== "#live" || !isRefresh(ctx)) return;
  if (ctx.returns) returning = null;
  if (!ctx.arrives && addressOf(drawn) === addressOf(location)) return;
  drawn = new URL(location);
  plainTitle = `${$("#main").dataset.title} · Searchers`;
  showWhatMatters();
  // A review is worked through from wherever it is scrolled to.
  if (ctx.arrives || !$(".review")) scrollTo(0, history.state?.top ?? 0);
  for (const part of $$("#centre, #looked-at > article")) part.scrollTo(0, 0);
  if (!ctx.arrives) return;
  toast("");
  document.body.classList.remove("map-full");
  // So that a screen reader says where this is, and Tab goes on from there.
  const heading = document.activeElement === document.body ? $("#main h1") : null;
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
  announce("redrawn");
  if (ctx.returns) announce("returned");
});

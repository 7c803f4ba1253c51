// The GM's map, from adventures/maps/gm_view.py: looking, picking, pinning and drawing.
// With no mouse, Enter does at the middle of the map what a click does, and twice makes a drag.

const { View, draw, drawPieces } = await import($("#map").dataset.viewer);

const BADGES = { visited: "✓", cleared: "★" };
const MOST_CORNERS = 100;
// About how far apart rooms are on the screen, when the map follows the party.
const ROOM_PX = 190;

let view, layers, chart, plan, loaded, followed, picked, stroke;
let asked = 0;

const settings = () => $("#map").dataset;
const pinning = () => $("#pinning")?.open;
const tool = () => (pinning() ? "room" : $("#map-drawing")?.open && $("#map-tool").value);
const pinOf = (pk) => chart.pins.find((pin) => String(pin[0]) === pk);
const isDoorTool = () => ["door", "secret"].includes(tool());
const path = (points) => `M${points}z`;

async function load() {
  if (!$("#map")) return;
  const [{ url }, turn] = [settings(), ++asked];
  const answer = await fetch(`${url}&plan=${loaded === url ? chart.digest : ""}`).catch(() => null);
  const sent = answer?.ok && (await answer.json());
  if (!sent || turn !== asked || !$("#map")) return;
  const fresh = loaded !== url || view.frame !== $("#gm-chart");
  const redrawn = fresh || sent.digest !== chart.digest;
  plan = sent.plan ?? (sent.digest ? plan : { shapes: [], doors: [] });
  [chart, loaded] = [sent, url];
  if (fresh) open($("#gm-chart"));
  if (redrawn) drawPlan();
  drawState();
}

function open(frame) {
  view = frame.view ??= new View(frame);
  view.svg.replaceChildren();
  layers = Object.fromEntries(["print", "fog", "parts", "pins", "stroke"].map((name) => [name, draw(view.svg, "g")]));
  followed = null;
  view.shown = () => layers.pins.setAttribute("font-size", Math.min(15 / view.scale, Math.max(spacing() / 4, 9 / view.scale)));
  view.home = () => {
    const { room, here } = settings();
    const pin = pinOf(room) ?? pinOf(here);
    const whole = document.body.matches(".map-full") || pinning() || !room;
    view.fit(!whole && pin?.slice(2, 4), ROOM_PX / spacing(), chart.pieces ? ROOM_PX / spacing() : Infinity);
  };
}

const spacing = () => Math.sqrt((chart.size[0] * chart.size[1]) / Math.max(chart.pins.length, 10));

function drawPlan() {
  picked = null;
  layers.parts.replaceChildren();
  for (const { id, outline } of plan.shapes) draw(layers.parts, "path", { d: path(outline), class: "part", "data-part": id });
  for (const { id, sill, kind = "open" } of plan.doors) {
    const [[ax, ay], [bx, by]] = sill;
    const r = Math.hypot(bx - ax, by - ay) * 0.4;
    draw(layers.parts, "circle", { cx: (ax + bx) / 2, cy: (ay + by) / 2, r, class: `part way is-${kind}`, "data-part": id });
  }
}

function drawPrint() {
  const [width, height] = chart.size;
  const wanted = JSON.stringify([chart.windows, chart.pieces]);
  if (layers.drawn === wanted) return;
  layers.drawn = wanted;
  layers.print.replaceChildren();
  view.box = { x: 0, y: 0, width, height };
  for (const box of chart.windows) {
    const cut = draw(layers.print, "svg", { x: box[0], y: box[1], width: box[2], height: box[3], viewBox: box });
    draw(cut, "image", { href: settings().picture, width, height });
  }
  if (chart.pieces?.length) view.box = drawPieces(layers.print, chart.pieces).box;
}

function drawFog(seen) {
  const [width, height] = chart.size;
  layers.fog.replaceChildren();
  if (!plan.shapes.length) return;
  const mask = draw(layers.fog, "mask", { id: "unseen" });
  draw(mask, "rect", { width, height, fill: "#fff" });
  const lit = draw(mask, "g", { stroke: "#000", "stroke-width": spacing() / 16 });
  for (const { id, outline } of plan.shapes) if (seen.has(id)) draw(lit, "path", { d: path(outline) });
  draw(layers.fog, "rect", { width, height, class: "fog", mask: "url(#unseen)" });
}

function drawState() {
  const { room, here } = settings();
  const seen = new Set(chart.seen);
  drawPrint();
  drawFog(seen);
  for (const node of layers.parts.children) node.classList.toggle("known", seen.has(Number(node.dataset.part)));
  layers.pins.replaceChildren();
  for (const [pk, key, x, y, state] of chart.pins) {
    const party = String(pk) === here;
    const classes = ["pin", state, party && "here", String(pk) === room && "open"].filter(Boolean).join(" ");
    const pin = draw(layers.pins, "g", { class: classes, transform: `translate(${x} ${y})`, "data-room": pk, role: "img" });
    pin.setAttribute("aria-label", [`Room ${key}`, state, party && "the party is here"].filter(Boolean).join(", "));
    draw(pin, "circle", { r: party ? "1.2em" : "1em" });
    draw(pin, "text", { dy: ".35em" }).textContent = key || "•";
    if (state) draw(pin, "text", { dx: "1.1em", dy: "-.6em", class: "badge" }).textContent = BADGES[state];
  }
  // Kept on <body>, which no redraw touches.
  document.body.dataset.playersMap = chart.on ? "on" : "off";
  if (followed !== `${room} ${here}`) [followed, picked, view.moved] = [`${room} ${here}`, null, false];
  if (view.moved) view.show();
  else view.home();
  showPicked();
}

// The smallest, which is the last. Only a secret door can be picked, except while drawing.
function partAt([x, y], ways = "") {
  const point = Object.assign(view.svg.createSVGPoint(), { x, y });
  return $$(`.part:not(.way)${ways}`, layers.parts).findLast((node) => node.isPointInFill(point));
}

function showPicked() {
  const pin = pinOf(settings().room);
  const node = picked ?? (pin && partAt(pin.slice(2, 4)));
  $(".picked", layers.parts)?.classList.remove("picked");
  node?.classList.add("picked");
  const what = picked ? (picked.matches(".way") ? "A door" : "A shape") : "This room";
  $("#map-says").textContent = node ? `${what}: ${node.matches(".known") ? "known to" : "hidden from"} the players` : "";
}

function send(form, values) {
  whenIdle(() => {
    const { elements } = $(form);
    for (const [name, value] of Object.entries(values)) elements[name].value = value;
    $(form).requestSubmit();
    for (const name of Object.keys(values)) elements[name].value = "";
  });
}

function clickAt(point) {
  const [x, y] = point.map((at, axis) => at / chart.size[axis]);
  if (pinning()) return Math.min(x, y) >= 0 && Math.max(x, y) <= 1 && send("#pin-room", { x: x.toFixed(4), y: y.toFixed(4) });
  const away = (pin) => Math.hypot(pin[2] - point[0], pin[3] - point[1]);
  const nearest = [...chart.pins].sort((a, b) => away(a) - away(b));
  const part = partAt(point, tool() ? ", .way" : ", .is-secret");
  const onPin = nearest[0] && away(nearest[0]) < 22 / view.scale;
  const pin = onPin ? nearest[0] : part && nearest.slice(0, 12).find((near) => partAt(near.slice(2, 4)) === part);
  picked = pin ? null : part;
  showPicked();
  if (pin && String(pin[0]) !== settings().room) look(`?room=${pin[0]}`);
}

// A straight drag is a rectangle or a door. One that goes round is the outline itself.
function outline() {
  const [from, to] = [stroke[0], stroke.at(-1)];
  if (isDoorTool()) return [from, to];
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const length = stroke.reduce((sum, point, at) => sum + apart(point, stroke[at - 1] ?? point), 0);
  if (length < 2 * apart(from, to) + 1) return [from, [to[0], from[1]], to, [from[0], to[1]]];
  return stroke.filter((_, at) => at % Math.ceil(stroke.length / MOST_CORNERS) === 0);
}

function trace(points) {
  stroke = points;
  layers.stroke.replaceChildren();
  if (stroke?.length > 1) draw(layers.stroke, "path", { d: path(stroke.length > 2 ? stroke : outline()), class: "trace" });
  if (stroke?.length > 2) draw(layers.stroke, "path", { d: path(outline()), class: "picked" });
}

function finish() {
  const points = outline().flatMap((point) => point.map((at, axis) => Math.round(Math.min(Math.max(at, 0), chart.size[axis]))));
  send("#draw-map", { tool: tool(), points: points.join(" "), room: pinning() ? $("#room-to-pin").value : settings().room });
  trace(null);
}

const onMap = ({ target }) => view?.frame.contains(target);
on("pointerdown", (event) => {
  if (!onMap(event)) return;
  view.still = tool();
  trace(tool() && event.isPrimary && !event.button ? [view.at(event)] : null);
});
on("pointermove", (event) => stroke && event.buttons && onMap(event) && trace([...stroke, view.at(event)]));
on("pointercancel", () => stroke && trace(null));
on("pointerup", (event) => {
  if (!onMap(event) || event.button) return;
  if (view.travel >= 5 && stroke) finish();
  else if (view.travel < 5) clickAt(view.at(event));
  trace(null);
});
// The arrows go back to turning the rooms' pages.
on("click", (event) => onMap(event) && !document.body.matches(".map-full") && view.frame.blur());

document.addEventListener(
  "keydown",
  (event) => {
    if (!onMap(event)) return;
    if (event.key === "Escape" && stroke) {
      event.stopPropagation();
      trace(null);
    } else if (event.key === "Enter") {
      const middle = [view.x, view.y];
      if (stroke && String(stroke[0]) !== String(middle)) finish();
      else if (!stroke && tool() && !pinning()) trace([middle]);
      else {
        trace(null);
        clickAt(middle);
      }
    }
  },
  true,
);
on("keyup", (event) => stroke && onMap(event) && trace([stroke[0], [view.x, view.y]]));

on("click", ({ target }) => target.matches("[data-zoom]") && view.zoom(Number(target.dataset.zoom)));
on("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id === "map-part" && picked) ctx.request.body.set("part", picked.dataset.part);
});
on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.hx.retarget !== "#live" || ctx.response.headers.has("Searchers-Same-Room")) return;
  // What has wandered in must not wait behind the map.
  if ($("#meeting") && ctx.request.method === "POST") document.body.classList.remove("map-full");
  load();
});
load();

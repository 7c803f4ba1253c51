// A map that pans and zooms, and the players' map. table.js loads it only where there is one.

export function draw(parent, name, attributes = {}) {
  const node = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const pair of Object.entries(attributes)) node.setAttribute(...pair);
  return node;
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

// The middle of the frame shows the point x, y. `home` looks at what matters, until a hand moves it.
export class View {
  x = 0;
  y = 0;
  scale = 1;
  home() {}
  shown() {}

  constructor(frame) {
    this.frame = frame;
    this.svg = draw(frame, "svg");
    const held = new Map();
    frame.onpointerdown = (event) => {
      if (event.isPrimary) held.clear();
      if (!event.button) held.set(event.pointerId, event);
      this.travel = 0;
    };
    frame.onpointerup = frame.onpointercancel = (event) => held.delete(event.pointerId);
    frame.onpointermove = (event) => {
      const was = held.get(event.pointerId);
      if (!was || !event.buttons) return;
      const other = [...held.values()].find((finger) => finger !== was);
      const [across, down] = [was.x - event.x, was.y - event.y];
      const apart = ({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
      held.set(event.pointerId, event);
      if ((this.travel += Math.hypot(across, down)) < 5) return;
      frame.setPointerCapture(event.pointerId);
      if (other) this.zoom(apart(event) / apart(was), this.at(other));
      else if (!this.still) this.pan(across, down);
    };
    frame.onwheel = (event) => {
      if (frame.closest(".sheet") && !isFull() && !event.ctrlKey) return;
      event.preventDefault();
      this.zoom(2 ** (-event.deltaY / (event.ctrlKey ? 100 : 400)), this.at(event));
    };
    frame.onkeydown = (event) => {
      const { key, shiftKey } = event;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (ARROWS[key]) this.pan(...ARROWS[key].map((way) => way * (shiftKey ? 4 : 30)));
      else if (ZOOMS[key]) this.zoom(ZOOMS[key]);
      else if (key === "0") this.fit();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    new ResizeObserver(() => frame.isConnected && (this.moved ? this.show() : this.home())).observe(frame);
  }

  at({ x, y }) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return [this.x + (x - left - width / 2) / this.scale, this.y + (y - top - height / 2) / this.scale];
  }

  pan(across, down) {
    this.show(this.x + across / this.scale, this.y + down / this.scale);
    this.moved = true;
  }

  zoom(by, [x, y] = [this.x, this.y]) {
    by = Math.min(Math.max(by, this.fitting / 2 / this.scale), Math.max(8, this.fitting) / this.scale);
    this.show(x + (this.x - x) / by, y + (this.y - y) / by, this.scale * by);
    this.moved = true;
  }

  get fitting() {
    return Math.min(this.frame.clientWidth / this.box.width, this.frame.clientHeight / this.box.height);
  }

  // All of it if that is legible, and otherwise the surroundings of the point.
  fit(point, least = 0, most = Infinity) {
    if (!this.box) return;
    const { x, y, width, height } = this.box;
    const scale = Math.min(Math.max(this.fitting, point ? least : 0), most);
    const within = (wanted, start, length, room) => {
      const spare = Math.max(0, length - room / scale) / 2;
      return Math.min(Math.max(wanted ?? 0, start + length / 2 - spare), start + length / 2 + spare);
    };
    this.show(within(point?.[0], x, width, this.frame.clientWidth), within(point?.[1], y, height, this.frame.clientHeight), scale);
  }

  show(x = this.x, y = this.y, scale = this.scale) {
    if (!this.box || !scale || !this.frame.clientWidth) return;
    const { box } = this;
    [x, y] = [Math.min(Math.max(x, box.x), box.x + box.width), Math.min(Math.max(y, box.y), box.y + box.height)];
    Object.assign(this, { x, y, scale });
    const [width, height] = [this.frame.clientWidth / scale, this.frame.clientHeight / scale];
    this.svg.setAttribute("viewBox", [x - width / 2, y - height / 2, width, height]);
    this.shown();
  }
}

// Draws the pieces of rules/maps/players_view.py. Gives the width of a usual door, and a box for all.
export function drawPieces(parent, pieces) {
  const all = draw(parent, "g");
  const [walls, corridors, rooms, gaps, doors] = Array.from({ length: 5 }, () => draw(all, "g"));
  const widths = [];
  const pen = [0, 0];
  for (const [kind, toX, toY, ...steps] of pieces) {
    const [x, y, across, down] = [(pen[0] += toX), (pen[1] += toY), ...steps];
    const d = `m${[x, y, ...steps]}z`;
    if (steps.length > 2) {
      if (kind === "corridor") draw(walls, "path", { d, class: "wall" });
      draw(kind === "room" ? rooms : corridors, "path", { d, class: `floor ${kind}` });
      continue;
    }
    const side = (share, wide) => `M${x + down * share},${y - across * share}l${[wide * across, wide * down]}`;
    const block = (share) => `${side(share, 1)}l${[-2 * share * down, 2 * share * across, -across, -down]}z`;
    widths.push(Math.hypot(across, down));
    draw(walls, "path", { d: `${side(0.5, 0)}l${[-down, across]}m${[across, down]}l${[down, -across]}`, class: "wall" });
    draw(gaps, "path", { d: block(0.5), class: "stub" });
    if (kind !== "open") draw(doors, "path", { d: block(0.17), class: kind });
  }
  const { x, y, width, height } = all.getBBox();
  const unit = widths.sort((a, b) => a - b)[widths.length >> 1] || Math.min(width, height) / 5 || 40;
  all.setAttribute("stroke-width", unit / 9);
  // Floors cover the inner half of these.
  walls.setAttribute("stroke-width", unit / 5);
  doors.setAttribute("stroke-width", unit / 16);
  return { unit, box: { x: x - unit, y: y - unit, width: width + 2 * unit, height: height + 2 * unit } };
}

function showPieces(frame, pieces, here) {
  const view = (frame.view ??= new View(frame));
  view.svg.replaceChildren();
  const { unit, box } = drawPieces(view.svg, pieces);
  if (here) draw(view.svg, "circle", { cx: here[0], cy: here[1], r: unit * 0.45, class: "party" });
  view.box = box;
  view.home = () => view.fit(isFull() ? null : here, 12 / unit, frame.clientWidth / 10 / unit);
  view.moved = false;
  view.home();
}

// Kept on <body>, which no redraw touches.
const isFull = () => document.body.classList.contains("map-full");
function setFull(full) {
  document.body.classList.toggle("map-full", full);
  const frame = $("#live .map-frame");
  if (frame?.view) frame.view.moved = false;
  if (full) frame.focus();
}
on("click", ({ target }) => target.closest("[data-map-full]") && setFull(!isFull()));
on("keydown", ({ key }) => key === "Escape" && !dialog.open && setFull(false));

let known = { pieces: [], digest: "" };
let asking = Promise.resolve();

async function ask() {
  const { url } = $("#players-map")?.dataset ?? {};
  if (!url) return;
  const { keep, add, columns, ...rest } = await (await fetch(`${url}?have=${known.pieces.length}&digest=${known.digest}`)).json();
  const added = add.map(([kind, count]) => [kind, ...columns[kind].slice(0, count).map((column) => column.shift())]);
  known = { ...rest, pieces: [...known.pieces.slice(0, keep), ...added] };
  if ($("#players-chart")) showPieces($("#players-chart"), known.pieces, known.here);
  if (!known.pieces.length) refresh();
}
const catchUp = () => (asking = asking.then(ask).catch(() => setTimeout(update, 2000)));

function update() {
  const [card, preview] = [$("#players-map"), $("[data-pieces]")];
  if (preview && !preview.view) showPieces(preview, JSON.parse(preview.dataset.pieces));
  if (!$("#live .map-frame")) setFull(false);
  if (card && (card.dataset.mark !== known.mark || !$("#players-chart").view)) catchUp();
}
on("htmx:after:swap", update);
update();

// Only the map has changed, so the sheet need not be drawn again.
on("revealed", ({ detail: revision }) => {
  const main = $("#main");
  if (!$("#players-map") || $(".history") || lane.busy.size || Number(main.dataset.revision) !== revision - 1) return;
  main.dataset.revision = revision;
  $("#players-map").dataset.mark = "";
  catchUp();
});

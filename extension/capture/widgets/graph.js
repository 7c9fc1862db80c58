/* exported Graph */

/**
 * Nodes and arrows, found by geometry alone: a node is a shape with its labels, and a link is a line whose two
 * ends touch nodes. All measures are in pixels of the viewport.
 *
 * @typedef {{box: DOMRect, texts: string[], isRound?: boolean, group?: Element, members?: Shape[]}} Shape
 * @typedef {{points: DOMPoint[], heads: boolean[], kinds: string[], reach: number, texts: string[], group: Element, ends?: Shape[]}} Line
 */
class Graph {
  /** More than this is a map or a plot, and too slow to compare in pairs. */
  static #MOST_SHAPES = 1500;
  /** How far a line may stop short of its node, and the largest arrowhead, before scaling. */
  static #REACH = 22;
  /** The ends of lines in class and entity diagrams mean more than a direction. */
  static #MEANINGS = /extension|composition|aggregation|dependency|only_?one|(zero|one)_?or_?(one|more)/i;
  static #SAMPLES = 24;

  /** @type {Shape[]} */
  #shapes = [];
  /** @type {Line[]} */
  #lines = [];
  /** @type {Line[]} */
  #links = [];
  /** @type {string[]} */
  #loose = [];
  /** Lines that join no two nodes, and so say something that is not written. */
  strays = 0;

  /** @param {Element} root @param {Label[]} labels @param {boolean} [isDirected] whether plain lines run from start to end */
  constructor(root, labels, isDirected = false) {
    const parts = root.querySelectorAll("path, line, polyline, polygon, rect, circle, ellipse, image");
    if (parts.length > Graph.#MOST_SHAPES) return;
    for (const part of parts) this.#sort(part);
    for (const { element } of labels) this.#addHtmlBox(element, root);
    this.#findUnderlines(labels);
    this.#findHeads(labels);
    const free = labels.filter((label) => !this.#enclose(label));
    this.#join();
    for (const label of free) this.#attach(label);
    for (const shape of this.#shapes) this.#release(shape);
    if (isDirected) for (const link of this.#links) link.heads[1] ||= !link.heads[0];
  }

  /** A chart's lines also touch shapes, but seldom two named ones. */
  get isDiagram() {
    const named = this.#links.filter(({ ends }) => ends.every(({ texts }) => texts.length));
    const worded = named.filter(({ ends }) => ends.every(({ texts }) => /\p{L}/u.test(texts)));
    return named.some(({ heads }) => heads.includes(true)) || worded.length > this.strays;
  }

  get html() {
    const unnamed = [];
    const name = (/** @type {Shape} */ node) => {
      if (!node.texts.length && !unnamed.includes(node)) unnamed.push(node);
      return node.texts.join(", ") || `(unnamed ${unnamed.indexOf(node) + 1})`;
    };
    const items = this.#links.map(({ ends, heads, kinds, texts }) => {
      const said = [...texts, ...kinds.flatMap((kind, end) => (kind ? `(${kind} at ${name(ends[end])})` : []))];
      const [from, to] = (heads[0] && !heads[1] ? ends.toReversed() : ends).map(name);
      const sign = heads[0] && heads[1] ? "↔" : heads.includes(true) ? "→" : "—";
      return `<li>${Markup.text(`${from} ${sign} ${to}${said.length ? `: ${said.join(" ")}` : ""}`)}</li>`;
    });
    const linked = new Set(this.#links.flatMap(({ ends }) => ends.map(name)));
    const named = this.#shapes.filter(({ texts }) => texts.length);
    const groups = named.filter(({ members }) => members.length);
    const others = named.filter(({ members }) => !members.length).map(name);
    return [
      `<ul>${items.join("")}</ul>`,
      ...groups.map((group) => Figure.line(`Within ${Markup.text(name(group))}`, group.members.map(name))),
      Figure.line("Other labels", [...others.filter((text) => !linked.has(text)), ...this.#loose]),
    ].join("");
  }

  /** @param {DOMRect} box @param {{x: number, y: number}} point */
  static #distance({ left, right, top, bottom }, { x, y }) {
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  }

  /** @param {DOMRect} box */
  static #centre({ x, y, width, height }) {
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** @template T @param {T[]} items @param {(item: T) => number} measure @param {number} limit @returns {T | undefined} */
  static #least(items, measure, limit) {
    let best;
    for (const item of items) {
      const size = measure(item);
      if (size < limit) [best, limit] = [item, size];
    }
    return best;
  }

  /** @param {SVGGeometryElement} part */
  #sort(part) {
    if (part.closest("defs, marker, clipPath, mask, symbol, pattern, button")) return;
    const style = getComputedStyle(part);
    const paints = (/** @type {string} */ name) => !/^none|^rgba.*, 0\)$/.test(style[name]) && style[`${name}Opacity`] !== "0";
    const isShown = part.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (!isShown || !(paints("fill") || paints("stroke"))) return;
    if (part.localName === "line" || (/^(path|polyline)$/.test(part.localName) && !paints("fill"))) {
      const [length, matrix] = [part.getTotalLength(), part.getScreenCTM()];
      if (!length || !paints("stroke")) return;
      const points = Array.from({ length: Graph.#SAMPLES + 1 }, (_, n) => {
        const { x, y } = part.getPointAtLength((length * n) / Graph.#SAMPLES);
        return new DOMPoint(x, y).matrixTransform(matrix);
      });
      const scale = Math.hypot(matrix.a, matrix.b);
      const isOpen = Math.hypot(points[0].x - points.at(-1).x, points[0].y - points.at(-1).y) > scale;
      const markers = [style.markerStart, style.markerEnd].map((marker) => /#([^"]+)/.exec(marker)?.[1] ?? "");
      const heads = markers.map((id) => Boolean(id && part.getRootNode().getElementById(id)));
      const kinds = markers.map((id) => Graph.#MEANINGS.exec(id)?.[0].replaceAll("_", " ").toLowerCase());
      if (isOpen) return void this.#lines.push({ points, heads, kinds, reach: Graph.#REACH * scale, texts: [], group: part.parentElement });
    }
    const isRound = /circle|ellipse/.test(part.localName);
    const box = part.getBoundingClientRect();
    if (box.width > 1 && box.height > 1) this.#shapes.push({ box, texts: [], isRound, group: part.parentElement });
  }

  /** A node may be an HTML box over the lines. @param {Element} label @param {Element} root */
  #addHtmlBox(label, root) {
    if (label.closest("svg")) return;
    for (let node = label; node !== root; node = node.parentElement) {
      if (getComputedStyle(node).position === "absolute") return void this.#shapes.push({ box: node.getBoundingClientRect(), texts: [] });
    }
  }

  /** A mind map's node is a label on a rule of its own width, from which the branches go on. @param {Label[]} labels */
  #findUnderlines(labels) {
    const tips = (/** @type {Line} */ { points }) => [points[0], points.at(-1)];
    this.#lines = this.#lines.filter((line, _, all) => {
      const [start, end] = tips(line);
      if (Math.abs(start.y - end.y) > 1 || line.heads.includes(true)) return true;
      const own = labels.filter(({ element }) => line.group.contains(element));
      if (own.length !== 1) return true;
      const [{ box }, left, width] = [own[0], Math.min(start.x, end.x), Math.abs(end.x - start.x)];
      const isUnder = Math.abs(start.y - box.bottom) < box.height / 2 && Math.abs(width - box.width) < 1.5 * line.reach;
      const rule = new DOMRect(left, box.top, width, start.y - box.top);
      const goesOn = isUnder && all.some((other) => other !== line && tips(other).some((tip) => Graph.#distance(rule, tip) < 2));
      if (goesOn) this.#shapes.push({ box: rule, texts: [] });
      return !goesOn;
    });
  }

  /** A small pointed shape at a line's end is its arrowhead. @param {Label[]} labels */
  #findHeads(labels) {
    const tips = this.#lines.flatMap((line) => [0, 1].map((end) => ({ line, end, point: line.points.at(-end) })));
    this.#shapes = this.#shapes.filter(({ box, isRound }) => {
      const near = tips.filter(({ line }) => Math.max(box.width, box.height) <= line.reach);
      const gap = ({ point }) => Graph.#distance(box, point) + Math.hypot(point.x - Graph.#centre(box).x, point.y - Graph.#centre(box).y) / 4;
      const tip = !isRound && Graph.#least(near, gap, Graph.#REACH / 3);
      if (!tip || labels.some((label) => !Graph.#distance(box, Graph.#centre(label.box)))) return true;
      tip.line.heads[tip.end] = true;
      return false;
    });
  }

  /** Gives a label to the smallest shape around it. @param {Label} label @returns {boolean} whether that is a node */
  #enclose({ text, box }) {
    const around = (/** @type {DOMRect} */ inner) => this.#shapes.filter((shape) => !Graph.#distance(shape.box, Graph.#centre(inner)));
    const shape = Graph.#least(around(box), (shape) => shape.box.width * shape.box.height, Infinity);
    if (!shape) return false;
    // A frame around other shapes is named by a label at its top; any other label merely lies on it.
    const isFrame = this.#lines.some(({ points }) => points.every((point) => !Graph.#distance(shape.box, point)) && this.#leadsWithin(points, shape));
    const isBackground = isFrame && this.#shapes.every((other) => other === shape || around(other.box).includes(shape));
    if (isBackground || (isFrame && box.top - shape.box.top > box.height)) return false;
    shape.texts.push(text);
    return true;
  }

  /** Whether a line inside a shape leads to another shape inside it, as a divider does not.
   * @param {DOMPoint[]} points @param {Shape} shape */
  #leadsWithin(points, shape) {
    const isInner = ({ box }) => box.width < shape.box.width - 2 && box.height < shape.box.height - 2 && !Graph.#distance(shape.box, Graph.#centre(box));
    return this.#shapes.some((other) => isInner(other) && Graph.#distance(other.box, points[0]) < Graph.#REACH / 3);
  }

  #join() {
    const holds = ({ box: outer }, { box }) =>
      outer.width * outer.height > box.width * box.height && outer.left <= box.left && outer.right >= box.right && outer.top <= box.top && outer.bottom >= box.bottom;
    const named = this.#shapes.filter(({ texts }) => texts.length);
    for (const shape of this.#shapes) shape.members = named.filter((other) => holds(shape, other));
    // An unnamed shape within a node, or around one alone, is part of its drawing.
    const nodes = this.#shapes.filter(
      (shape) => !shape.members.length && (shape.texts.length || !named.some((other) => !other.members.length && holds(other, shape))),
    );
    const nodeAt = (line, end, among) => {
      const point = line.points.at(-end);
      const middle = line.points[Graph.#SAMPLES / 2];
      const isLabel = ({ box }) => !Graph.#distance(box, middle) && Graph.#distance(box, point) > 0;
      const gap = (node) => (isLabel(node) ? Infinity : Graph.#distance(node.box, point) + (node.texts.length ? 0 : line.reach / 2));
      return Graph.#least(among, gap, line.reach);
    };
    for (const line of this.#lines) line.ends = [0, 1].map((end) => nodeAt(line, end, nodes));

    // In a sequence diagram, messages run between the upright lines that hang from the nodes.
    const lifelines = this.#lines.flatMap(({ points, heads, ends }, n) => {
      const [[top, bottom], node] = [[points[0].y, points.at(-1).y].sort((a, b) => a - b), ends.find((end) => end?.texts.length)];
      const isLifeline = node && !heads.includes(true) && points.every(({ x }) => Math.abs(x - points[0].x) < 1);
      const isFree = ends.every((end) => !end || String(end.texts) === String(node?.texts));
      return isLifeline && isFree ? { box: new DOMRect(points[0].x, top, 0, bottom - top), texts: node.texts, line: this.#lines[n] } : [];
    });
    for (const line of this.#lines) {
      if (lifelines.some((lifeline) => lifeline.line === line)) continue;
      const hasHead = line.heads.includes(true);
      if (hasHead) line.ends = line.ends.map((node, end) => (node?.texts.length ? node : (nodeAt(line, end, lifelines) ?? node)));
      const [from, to] = line.ends;
      if (!from || !to) this.strays++;
      else if (from !== to || hasHead) this.#links.push(line);
    }
  }

  /** @param {DOMRect} box @param {number} limit in reaches @returns {Line | undefined} */
  #linkNear(box, limit) {
    const gap = ({ points, reach }) =>
      Math.min(...points.map((point) => Graph.#distance(box, point) + Math.hypot(point.x - Graph.#centre(box).x, point.y - Graph.#centre(box).y) / 10)) / reach;
    return Graph.#least(this.#links, gap, limit);
  }

  /** A label outside every shape names the one node in its group, the bare node beside it, or else the nearest link. @param {Label} label */
  #attach({ text, box, element }) {
    const grouped = [...new Set(this.#links.flatMap(({ ends }) => ends))].filter(({ group }) => group?.contains(element));
    const isOwn = grouped.length === 1 && !this.#links.some(({ group }) => grouped[0].group.contains(group));
    if (isOwn) return void grouped[0].texts.push(text);
    const bare = this.#links.flatMap(({ ends }) => ends).filter(({ texts }) => !texts.length);
    const gap = (node) => Graph.#distance(box, Graph.#centre(node.box)) - node.box.height / 2;
    const owner = Graph.#least(bare, gap, box.height) ?? this.#linkNear(box, 2.5);
    (owner?.texts ?? this.#loose).push(text);
  }

  /** A shape that lies on a link and ends none is the backing of that link's label. @param {Shape} shape */
  #release(shape) {
    if (!shape.texts.length || shape.members.length || this.#lines.some(({ ends }) => ends.includes(shape))) return;
    const link = this.#linkNear(shape.box, 1);
    if (link?.points.some((point) => !Graph.#distance(shape.box, point))) link.texts.push(...shape.texts.splice(0));
  }
}

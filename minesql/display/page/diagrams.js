// Pictures of how items connect: a network, a flow and a matrix. Every label has a cell of a grid to itself,
// so none can overlap another.

const LEAST_STEP_WIDTH = 105;
const MATRIX_CELL_WIDTH = 30;

// The colour of each of the rows, and the legend that explains it.
function shading({ roles, is_reversed }, rows) {
  const column = named(roles.color);
  const finite = rows.map((row) => column.numbers[row]).filter(Number.isFinite);
  const [low, high] = [Math.min(...finite), Math.max(...finite)];
  const [start, end] = is_reversed ? content.scale.toReversed() : content.scale;
  const channel = (color, at) => parseInt(color.slice(at, at + 2), 16);
  const color = (row) => {
    if (Number.isNaN(column.numbers[row])) return "#9aa5b1";
    const share = high > low ? Math.min(1, Math.max(0, (column.numbers[row] - low) / (high - low))) : 0.5;
    const mixed = (at) => Math.round(channel(start, at) * (1 - share) + channel(end, at) * share);
    return `rgb(${[1, 3, 5].map(mixed)})`;
  };
  const ramp = element("i", {
    className: "ramp",
    style: { background: `linear-gradient(90deg, ${start}, ${end})` },
  });
  const legend = element(
    "span",
    {},
    `${column.title}: ${formatted(column, low)}`,
    ramp,
    formatted(column, high),
  );
  return { color, legend: finite.length ? [legend] : [] };
}

// Each row's size as a share of the largest.
function sizing({ roles }, rows) {
  const { numbers } = named(roles.size);
  const size = (row) => (Number.isFinite(numbers[row]) ? Math.abs(numbers[row]) : 0);
  const most = Math.max(...rows.map(size)) || 1;
  return (row) => size(row) / most;
}

function spot(row, className, color, size) {
  const style = { background: color(row), width: `${Math.max(7, 20 * Math.sqrt(size(row)))}px` };
  return mark(row, className, element("i", { style }));
}

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Columns of nodes, with curves between neighbouring columns. A link is { layer, from, to, look, row }.
// Nodes share their column's height equally, so a curve's ends are known without measuring anything.
function layered(layers, links, template) {
  const height = (layer, node) => (layers[layer].indexOf(node) + 0.5) / layers[layer].length;
  const curve = ({ layer, from, to, look, row }) => {
    const [start, end] = [height(layer, from), height(layer + 1, to)];
    const path = svg(
      "path",
      { d: `M0 ${start} C.5 ${start} .5 ${end} 1 ${end}`, ...look },
      svg("title", {}, accountText(row)),
    );
    path.onclick = () => goToRow(row);
    return path;
  };
  const parts = layers.flatMap((nodes, at) => {
    const curves = links.filter((link) => link.layer === at).map(curve);
    const between = div("links", svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, ...curves));
    return [div("layer", ...nodes), ...(at + 1 < layers.length ? [between] : [])];
  });
  return element("div", { className: "layered", style: { "grid-template-columns": template } }, ...parts);
}

function remembered(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

function network(picture) {
  const rows = firstRows(picture.top, (row) => entries(row).length > 1);
  const [{ color, legend }, size] = [shading(picture, rows), sizing(picture, rows)];
  // Rules with one right side stay together, which untangles the lines.
  const gathered = [
    ...Map.groupBy(rows, (row) => inPartition(row, shown(sides.at(-1), row))).values(),
  ].flat();
  const dots = gathered.map((row) => spot(row, "dot", color, size));
  const [ends, turns, links] = [[new Map(), new Map()], new Map(), []];
  gathered.forEach((row, at) =>
    sides.forEach((side, number) =>
      side.values[row]?.forEach((item) => {
        const name = inPartition(row, items.shown[item]);
        // A set has no sides, so its items take turns.
        const end = sides.length > 1 ? number : remembered(turns, name, () => turns.size % 2);
        const onclick = () => itemFilter(item, { title: "With item", within: sides });
        const { node, places } = remembered(ends[end], name, () => ({
          node: element("button", { className: `node ${end ? "right" : "left"}`, onclick }, name),
          places: [],
        }));
        places.push(at);
        const look = { stroke: color(row), "stroke-width": 1.5 };
        links.push({ layer: end, from: end ? dots[at] : node, to: end ? node : dots[at], look, row });
      }),
    ),
  );
  const middle = ({ places }) => places.reduce((sum, place) => sum + place) / places.length;
  const [left, right] = ends.map((end) =>
    [...end.values()].sort((a, b) => middle(a) - middle(b)).map(({ node }) => node),
  );
  const nodes = [layered([left, dots, right], links, "fit-content(34%) 1fr 22px 1fr fit-content(34%)")];
  if (sides.length > 1) legend.push(element("span", {}, "Read from left to right."));
  return { nodes, rows, only: "with several items", legend };
}

function flow(picture) {
  if (picture.roles.funnel) return funnels(picture);
  const mostSteps = Math.max(2, Math.floor(find("#picture").clientWidth / LEAST_STEP_WIDTH));
  let isNarrow = false;
  const rows = firstRows(picture.top, (row) => {
    isNarrow ||= entries(row).length > mostSteps;
    return entries(row).length > 1 && entries(row).length <= mostSteps;
  });
  const [size, steps, links] = [sizing(picture, rows), [], []];
  for (const row of rows) {
    const path = entries(row).map((entry, at) => {
      const name = inPartition(row, sideLabel(entry));
      return remembered((steps[at] ??= new Map()), name, () => div("node step", name));
    });
    const look = {
      stroke: "var(--blue)",
      "stroke-width": 1 + (find("#picture").clientWidth / 70) * size(row),
    };
    path.slice(1).forEach((to, layer) => links.push({ layer, from: path[layer], to, look, row }));
  }
  const template = steps.map(() => `fit-content(${75 / steps.length}%)`).join(" 1fr ");
  const nodes = [
    layered(
      steps.map((step) => [...step.values()]),
      links,
      template,
    ),
  ];
  return { nodes, rows, only: isNarrow ? `with 2 to ${mostSteps} steps` : "with several steps", legend: [] };
}

function matrix(picture) {
  const mostColumns = Math.floor((0.55 * find("#picture").clientWidth) / MATRIX_CELL_WIDTH);
  const [left, right] = [(row) => inPartition(row, shown(sides[0], row)), (row) => shown(sides[1], row)];
  const [across, rows] = [new Set(), []];
  for (const row of view.rows.slice(0, picture.top)) {
    if (!across.has(right(row)) && across.size === mostColumns) break;
    across.add(right(row));
    rows.push(row);
  }
  const [{ color, legend }, size] = [shading(picture, rows), sizing(picture, rows)];
  // Lines follow their first right side, which gathers related rules along the diagonal.
  const lines = [...Map.groupBy([...Map.groupBy(rows, right).values()].flat(), left)].flatMap(
    ([name, own]) => {
      const cell = (heading) =>
        own.filter((row) => right(row) === heading).map((row) => spot(row, "square", color, size));
      return [div("name", ...unbroken(name)), ...[...across].map((heading) => div("cell", ...cell(heading)))];
    },
  );
  const headings = [
    div("corner", "↓ left side\n→ right side"),
    ...[...across].map((name) => div("heading", name)),
  ];
  const style = {
    "grid-template-columns": `fit-content(45%) repeat(${across.size}, minmax(${MATRIX_CELL_WIDTH}px, 1fr))`,
  };
  return { nodes: [element("div", { className: "matrix", style }, ...headings, ...lines)], rows, legend };
}

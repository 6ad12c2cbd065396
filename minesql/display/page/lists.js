// Pictures with a line for each row: bars, intervals and funnels. They are plain elements, so that a label
// wraps to any screen or sheet. Each takes its picture, and gives { nodes, rows, only, legend }.

const percent = (share) => `${100 * share}%`;
const swatch = (color, text) =>
  element("span", {}, element("i", { style: { background: `var(--${color})` } }), text);

// The view's first rows that fit.
function firstRows(top, fits) {
  const rows = [];
  for (const row of view.rows) if (fits(row) && rows.push(row) === top) break;
  return rows;
}

// Gives the style of a stretch of an axis that spans the values and 0.
function axisOver(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const share = (length) => percent(length / (high - low || 1));
  return (from, to) => ({ left: share(Math.min(from, to) - low), width: share(Math.abs(to - from)) });
}

function stretch(className, place, color) {
  return element("i", { className, style: { ...place, color: `var(--${color})` } });
}

const line = (name, shapes, figure) => [
  div("name", ...unbroken(name)),
  div("track", ...shapes),
  div("figure", figure),
];

function bars({ roles, top }) {
  // Bars show what the rows are ranked by, so that they shorten down the page.
  const ranks = view.ranking?.column;
  const main =
    !roles.against && ranks?.type === "number" && ranks.format !== "chance" ? ranks : named(roles.x);
  const series = roles.against
    ? [
        [main, "blue"],
        [named(roles.against), "grey"],
      ]
    : [[main, "blue"]];
  const rows = firstRows(top, (row) => series.every(([column]) => Number.isFinite(column.numbers[row])));
  const place = axisOver(rows.flatMap((row) => series.map(([column]) => column.numbers[row])));
  const nodes = rows.map((row) => {
    const shapes = series.map(([column, color]) => stretch("bar", place(0, column.numbers[row]), color));
    const figure = series.map(([column]) => shown(column, row)).join(" vs ");
    return mark(row, "line", ...line(inPartition(row, label(row)), shapes, figure));
  });
  const legend = series.map(([column, color]) => swatch(color, column.title));
  return { nodes: [div("lines", ...nodes)], rows, only: "with a finite value", legend };
}

function intervals({ roles, top }) {
  const difference = named(roles.x);
  const rows = firstRows(top, (row) => content.intervals[row]);
  const place = axisOver(rows.flatMap((row) => content.intervals[row].slice(0, 2)));
  const nodes = rows.map((row) => {
    const [low, high, verdict] = content.intervals[row];
    const [color, at] = [content.verdicts[verdict], difference.numbers[row]];
    const shapes = [
      stretch("zero", place(0, 0), "grey"),
      stretch("whisker", place(low, high), color),
      stretch("point", place(at, at), color),
    ];
    return mark(row, "line", ...line(inPartition(row, label(row)), shapes, shown(difference, row)));
  });
  const legend = Object.entries(content.verdicts).map(([verdict, color]) => swatch(color, verdict));
  return { nodes: [div("lines", ...nodes)], rows, only: "with an interval", legend };
}

function funnels({ roles, top }) {
  const funnel = named(roles.funnel);
  const counts = (row) => JSON.parse(funnel.exact[funnel.values[row]]) ?? [];
  const rows = firstRows(top, (row) => counts(row).length > 1);
  const place = axisOver(rows.flatMap(counts));
  const nodes = rows.map((row) => {
    const steps = counts(row).map((count, at, all) => {
      const [name, before] = [sideLabel(entries(row)[at]), all[at - 1] ?? count];
      const shapes = [
        stretch("bar", place(0, count), "blue"),
        stretch("bar lost", place(count, before), "orange"),
      ];
      const lost = at && before ? ` (${((100 * (before - count)) / before).toFixed(1)}% drop off)` : "";
      return div("line", ...line(at ? `-> ${name}` : inPartition(row, name), shapes, whole(count) + lost));
    });
    return mark(row, "path", ...steps);
  });
  const legend = [swatch("blue", "reach the step"), swatch("orange", "drop off before it")];
  legend[1].classList.add("lost");
  return { nodes: [div("lines", ...nodes)], rows, only: "with several steps", legend };
}

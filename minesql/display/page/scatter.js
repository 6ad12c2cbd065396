// Every row of the view on two axes, drawn by Plotly. Rows that would overlap share one larger dot.

const SPOT_PIXELS = 15;
const SCATTER_HEIGHT = 400;
const canvas = element("div", { id: "scatter" });

// An axis over the rows' values. It is logarithmic where they span so much that most would crowd at one end.
function axisOf(column, rows, pixels, mayBeLog) {
  let [low, high] = [Infinity, -Infinity];
  for (const row of rows)
    [low, high] = [Math.min(low, column.numbers[row]), Math.max(high, column.numbers[row])];
  const isLog = mayBeLog && low > 0 && high / low > 12;
  const scale = isLog ? Math.log : (value) => value;
  const [start, step] = [scale(low), ((scale(high) - scale(low)) * SPOT_PIXELS) / pixels || 1];
  const layout = {
    title: { text: column.title + (isLog ? " (log scale)" : ""), standoff: 8 },
    type: isLog ? "log" : "linear",
    dtick: isLog ? (high / low > 300 ? 1 : "D2") : undefined,
    tickformat: isPercent(column) ? "~%" : ",~r",
    zeroline: false,
    gridcolor: "#eaeef2",
  };
  return { layout, cell: (row) => Math.round((scale(column.numbers[row]) - start) / step) };
}

function scatter(picture) {
  const [x, y, strength] = ["x", "y", "color"].map((role) => named(picture.roles[role]));
  const rows = view.rows.filter((row) => Number.isFinite(x.numbers[row]) && Number.isFinite(y.numbers[row]));
  const width = find("#picture").clientWidth;
  const [across, up] = [
    axisOf(x, rows, width - 120, true),
    axisOf(y, rows, SCATTER_HEIGHT - 100, !isPercent(y)),
  ];
  const spots = [...Map.groupBy(rows, (row) => across.cell(row) * 1000 + up.cell(row)).values()];
  const ranking = { column: strength, end: picture.is_reversed ? "lowest" : "highest" };
  const strongest = spots.map((own) => best(own, ranking) ?? own[0]);
  const { color, legend } = shading(picture, strongest);
  const crowd = Math.max(1, ...spots.map((own) => own.length));
  const middle = (column) =>
    spots.map((own) => own.reduce((sum, row) => sum + column.numbers[row], 0) / own.length);
  const dots = {
    mode: "markers",
    x: middle(x),
    y: middle(y),
    marker: {
      color: strongest.map(color),
      size: spots.map((own) => 6 + (9 * Math.log(own.length)) / Math.log(Math.max(crowd, 8))),
      opacity: 1,
      line: { color: "white", width: 0.5 },
    },
  };
  const font = { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#52606d" };
  const frame = { width, height: SCATTER_HEIGHT, margin: { l: 62, r: 14, t: 6, b: 46 }, font };
  const prompt = "Point at a dot to read it.";
  const reading = element("p", { className: "aside", id: "reading" }, prompt);
  find("#picture").replaceChildren(canvas, reading);
  // Static, since Plotly's own handlers take a swipe for a zoom or a click.
  Plotly.react(canvas, [dots], { ...frame, xaxis: across.layout, yaxis: up.layout }, { staticPlot: true });

  canvas.querySelectorAll(".point").forEach((dot, at) => {
    const [own, row] = [spots[at], strongest[at]];
    dot.onpointerenter = () => {
      reading.replaceChildren(
        own.length > 1 ? `${counted(own.length)} here. The strongest: ` : "",
        ...account(row),
      );
    };
    dot.onclick = () => {
      const chosen = new Set(own);
      if (own.length > 1)
        setFilter("spot", { text: "One dot of the scatter", passes: (other) => chosen.has(other) });
      goToRow(row);
    };
  });
  if (crowd > 1) legend.push(element("span", {}, `The largest dot holds ${counted(crowd)}.`));
  return { rows, only: "with finite values", legend };
}

// The one view that everything shows: the rows that pass the filters, in the order of the ranking.

const view = {
  filters: new Map(), // by key: { text, passes(row), clear() }
  ranking: null, // { column, end }, or null for the result's own order
  ranked: allRows,
  rows: allRows,
  listeners: [],
};

// A number for each row, lowest for the one that comes first, and NaN where there is no value.
function scorer({ column, end }) {
  const sign = end === "lowest" ? 1 : -1;
  if (column.type === "text") return (row) => sign * column.ranks[column.values[row]];
  return end === "largest" ? (row) => -Math.abs(column.numbers[row]) : (row) => sign * column.numbers[row];
}

function ranked(ranking) {
  if (!ranking) return allRows;
  const scores = ranking.column ? Float64Array.from(allRows, scorer(ranking)) : allRows.map(label);
  const sign = ranking.column || ranking.end === "lowest" ? 1 : -1;
  const isMissing = (row) => Number.isNaN(scores[row]);
  const compare = (a, b) => sign * ((scores[a] > scores[b]) - (scores[a] < scores[b]));
  return [...allRows].sort((a, b) => isMissing(a) - isMissing(b) || compare(a, b));
}

function rankingText(ranking) {
  if (!ranking) return content.order;
  if (ranking.column?.type === "number")
    return `${ranking.column.title.toLowerCase()} (${ranking.end} first)`;
  return `${ranking.column?.title ?? "name"} (${ranking.end === "lowest" ? "A to Z" : "Z to A"})`;
}

function refresh() {
  view.rows = [...view.filters.values()].reduce((rows, filter) => rows.filter(filter.passes), view.ranked);
  view.listeners.forEach((listener) => listener());
}

function rankBy(ranking) {
  Object.assign(view, { ranking, ranked: ranked(ranking) });
  refresh();
}

// Without a filter, removes the one that has this key.
function setFilter(key, filter) {
  if (filter) view.filters.set(key, filter);
  else view.filters.delete(key);
  refresh();
}

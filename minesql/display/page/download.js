// The view's rows as CSV, as the command line writes it: exact numbers, lists as JSON, and no formula.

function csvText(text) {
  const isFormula = /^\s*[-+=@]/.test(text) && !/^[-+][\d.]+$/.test(text);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

const asJson = (entry) => (Array.isArray(entry) ? `[${entry.map(asJson)}]` : items.exact[entry]);

function csvCell(column, row) {
  const value = column.type === "text" ? column.exact[column.values[row]] : column.values[row];
  if (value === null) return "";
  if (column.type === "number") return String(value);
  return csvText(column.type === "side" ? asJson(value) : value);
}

function download() {
  const addsLabel = sides.length > 0 && !named("label");
  const line = (first, cells) => `${addsLabel ? `${csvText(first)},` : ""}${cells.join(",")}\r\n`;
  const header = line(
    "label",
    columns.map((column) => csvText(column.name)),
  );
  const lines = view.rows.map((row) =>
    line(
      label(row),
      columns.map((column) => csvCell(column, row)),
    ),
  );
  // The byte order mark tells Excel that the text is UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", header, lines.join("")], { type: "text/csv" }));
  element("a", { href, download: `${content.noun}s.csv` }).click();
}

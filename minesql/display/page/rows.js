// The result's rows, and how each value is written. A row is its number, from 0.
// The files of this folder are joined into one module, in the order that report.py gives.

const find = (selector) => document.querySelector(selector);
const content = JSON.parse(find("#content").textContent);
const { columns, items } = content;
const named = (name) => columns.find((column) => column.name === name);
const sides = content.sides.map(named);
const keys = columns.filter((column) => column.is_key);
const measures = columns.filter((column) => column.type === "number");
const allRows = Array.from({ length: content.count }, (_, row) => row);

// Strings given to append() become text nodes, so no value is ever read as markup.
function element(tag, properties, ...children) {
  const { style = {}, ...rest } = properties;
  const made = Object.assign(document.createElement(tag), rest);
  for (const [name, value] of Object.entries(style)) made.style.setProperty(name, value);
  made.append(...children);
  return made;
}

const div = (className, ...children) => element("div", { className }, ...children);
// A browser would break a line inside an arrow.
const unbroken = (text) =>
  text.split(/(->)/).map((part, at) => (at % 2 ? element("span", { className: "arrow" }, part) : part));
const whole = (count) => count.toLocaleString("en");
const counted = (count) => `${whole(count)} ${content.noun}${count === 1 ? "" : "s"}`;
const isPercent = (column) => column.format === "share" || column.format === "points";
const SUFFIXES = { share: "%", points: "\u00a0pts", times: "×" };

for (const column of measures) {
  // `values` stay exact, for the download. In `numbers`, NULL is NaN.
  const asNumber = (value) =>
    typeof value === "string" ? Number(value.replace("inf", "Infinity")) : (value ?? NaN);
  column.numbers = Float64Array.from(column.values, asNumber);
  column.digits = new Intl.NumberFormat("en", {
    minimumFractionDigits: column.decimals,
    maximumFractionDigits: column.decimals,
    useGrouping: column.format !== "plain",
    signDisplay: column.is_signed ? "exceptZero" : "auto",
  });
}

// Rounding never turns a small number into 0, or a share below 100% into 100%.
function formatted(column, number, exact = number) {
  if (Number.isNaN(number)) return "–";
  if (!Number.isFinite(number)) return number > 0 ? "∞" : "-∞";
  const step = 10 ** -column.decimals;
  const scaled = isPercent(column) ? number * 100 : number;
  const write = (value) => column.digits.format(value) + (SUFFIXES[column.format] ?? "");
  if (column.format === "chance" && number < step) return `<${write(step)}`;
  if (scaled !== 0 && Math.abs(scaled) < step / 2) return scaled > 0 ? `<${write(step)}` : `>${write(-step)}`;
  if (column.format === "share" && scaled < 100 && scaled >= 100 - step / 2) return `>${write(100 - step)}`;
  return write(isPercent(column) ? scaled : exact);
}

function sideLabel(entries) {
  if (Array.isArray(entries?.[0])) return entries.map(sideLabel).join(" -> ");
  return (entries ?? []).map((item) => items.shown[item]).join(", ");
}

function shown(column, row) {
  if (column.type === "number") return formatted(column, column.numbers[row], column.values[row]);
  return column.type === "side" ? sideLabel(column.values[row]) : column.shown[column.values[row]];
}

const label = (row) => sides.map((side) => shown(side, row)).join(content.joint);
const partition = (row) => keys.map((key) => `${key.title} ${shown(key, row)}`).join(", ");
const inPartition = (row, text) => (keys.length ? `${partition(row)}: ${text}` : text);
// The items of a set, or the steps of a path.
const entries = (row) => sides.flatMap((side) => side.values[row] ?? []);

function holds(entries, item) {
  return entries?.some((entry) => entry === item || (Array.isArray(entry) && entry.includes(item)));
}

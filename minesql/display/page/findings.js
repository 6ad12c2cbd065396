// The main findings: the view's most notable rows, in sentences.

const MOST_FINDINGS = 3;
const SIGNIFICANT = 0.05;
const SINGULARS = { have: "has", go: "goes", average: "averages" };

// The words that follow a count of 1.
function singular(text) {
  const verbs = text.replace(/\b(have|go|average)\b/, (verb) => SINGULARS[verb]);
  return verbs.replace(/^ (\w+)s\b/, (plural, noun) =>
    [content.unit, "occasion"].includes(noun) ? ` ${noun}` : plural,
  );
}

function sentence(template, row) {
  let isOne = false;
  const parts = template.split(/{(\w+)}/).map((part, at) => {
    if (at % 2 === 0) return isOne ? singular(part) : part;
    const column = part === "pattern" ? null : named(part);
    if (column?.format === "count") isOne = column.numbers?.[row] === 1;
    if (column && column.type !== "side") return shown(column, row);
    return element("strong", {}, ...unbroken(column ? shown(column, row) : label(row)));
  });
  return [...parts, " "];
}

function onChance(row) {
  const test = [named("q_value"), named("p_value")].find((column) => column?.type === "number");
  if (!test || Number.isNaN(test.numbers[row])) return "";
  const figure = `${test.title} ${shown(test, row)}`;
  if (test.numbers[row] > SIGNIFICANT) return `This could be chance (${figure}).`;
  return test.name === "q_value"
    ? `It is unlikely to be chance (${figure}).`
    : `Its p-value is ${shown(test, row)}.`;
}

function account(row) {
  const isKnown = (name) => named(name)?.values[row] !== null;
  const [first, ...rest] = content.sentences;
  const said = [
    first,
    ...rest.filter((text) => [...text.matchAll(/{(\w+)}/g)].every(([, name]) => isKnown(name))),
  ];
  const parts = said.map((template) => sentence(template, row));
  // A comparison tests its counts, so its verdict mustn't follow the change in value.
  parts.splice(named("value_difference") ? 1 : parts.length, 0, [onChance(row), " "]);
  return [element("span", { className: "partition" }, inPartition(row, "")), ...parts.flat()];
}

const accountText = (row) => element("p", {}, ...account(row)).textContent.trim();

// The first row under a ranking. Of equals, the one with the most behind it.
function best(rows, ranking) {
  const score = scorer(ranking);
  const weight = (row) => named("n")?.numbers?.[row] ?? 0;
  const mustBeat = ranking.column.is_signed ? 0 : Infinity; // "furthest below" must be below
  let [found, least] = [undefined, mustBeat];
  for (const row of rows) {
    const own = score(row);
    if (own < least || (own === least && found !== undefined && weight(row) > weight(found)))
      [found, least] = [row, own];
  }
  return found;
}

function showFindings() {
  // A lone item is no news beside combinations, unless it is a segment or is being compared.
  const wantsSeveral = sides.length === 1 && !named("difference") && !named("value_difference");
  const several = wantsSeveral ? view.rows.filter((row) => entries(row).flat().length > 1) : [];
  const rows = several.length ? several : view.rows;
  const headings = new Map();
  for (const [heading, [name, end]] of content.highlights) {
    if (headings.size === MOST_FINDINGS || !rows.length) break;
    // A ranking by what is no column is the one that the rows came in.
    const row = named(name)?.numbers
      ? best(rows, { column: named(name), end })
      : rows.reduce((a, b) => Math.min(a, b));
    if (row === undefined) continue;
    const full = several.length && heading === "Most common" ? "Most common combination" : heading;
    headings.set(row, headings.has(row) ? `${headings.get(row)} · ${full}` : full);
  }
  for (const row of rows.slice(0, MOST_FINDINGS)) {
    if (headings.size < MOST_FINDINGS && !headings.has(row)) headings.set(row, "Also found");
  }
  const cards = [...headings].map(([row, heading]) =>
    mark(row, "finding card", element("h2", {}, heading), element("p", {}, ...account(row))),
  );
  find("#findings").replaceChildren(...cards);
}

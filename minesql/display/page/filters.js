// The filters' controls, and the chips that say which are in force.

const MOST_IN_A_MENU = 30;
const field = (title, ...controls) => element("label", {}, element("span", {}, title), ...controls);

function itemFilter(item, { title, within, isWanted = true }) {
  const passes = (row) => within.some((side) => holds(side.values[row], item)) === isWanted;
  setFilter(`${title} ${item}`, { text: `${title}: ${items.shown[item]}`, passes });
}

// A box that suggests names and takes only a whole one, so that "ham" is never "hamburger meat".
function picker(title, names, list, choose) {
  const input = element("input", { type: "search", placeholder: "type a name", autocomplete: "off" });
  const problem = element("small", { role: "alert" });
  input.setAttribute("list", list.id);
  const take = () => {
    const typed = input.value.trim();
    const isNear = (name) => [typed, `'${typed}'`].some((text) => name.toLowerCase() === text.toLowerCase());
    const code = names.includes(typed) ? names.indexOf(typed) : names.findIndex(isNear);
    problem.textContent = typed && code < 0 ? `Nothing here is called “${typed}”.` : "";
    if (code < 0 || !typed) return;
    input.value = "";
    choose(code);
  };
  input.onchange = take;
  input.oninput = (event) => event.inputType === "insertReplacementText" && take();
  input.onfocus = () =>
    list.children.length || [...names].sort().forEach((name) => list.append(new Option(name)));
  return element("div", {}, field(title, input), problem);
}

function itemControls() {
  const list = element("datalist", { id: "items" });
  const kinds = [
    { title: "With item", within: sides },
    ...(sides.length > 1
      ? sides.map((side, at) => ({ title: `${at ? "Right" : "Left"} side has`, within: [side] }))
      : []),
    { title: "Without item", within: sides, isWanted: false },
  ];
  return [
    list,
    ...kinds.map((kind) => picker(kind.title, items.shown, list, (item) => itemFilter(item, kind))),
  ];
}

function textControl(column, at) {
  const filter = (code) => ({
    text: `${column.title}: ${column.shown[code]}`,
    passes: (row) => column.values[row] === code,
  });
  if (column.shown.length > MOST_IN_A_MENU) {
    const list = element("datalist", { id: `texts-${at}` });
    return element(
      "div",
      {},
      list,
      picker(column.title, column.shown, list, (code) => setFilter(column, filter(code))),
    );
  }
  const codes = [...column.shown.keys()].sort((a, b) => column.ranks[a] - column.ranks[b]);
  const menu = element("select", { name: column.name }, new Option("all", ""));
  menu.append(...codes.map((code) => new Option(column.shown[code], code)));
  menu.onchange = () =>
    setFilter(column, menu.value && { ...filter(Number(menu.value)), clear: () => (menu.value = "") });
  return field(column.title, menu);
}

// Bounds are typed as the table writes them, so a share in per cent. They are tested on the exact values.
function numberControl(column) {
  const suffix = SUFFIXES[column.format] ?? "";
  const inputs = ["at least", "at most"].map((words, isUpper) => {
    const input = element("input", { type: "number", step: "any", placeholder: words });
    input.ariaLabel = `${column.title} ${words}`;
    input.oninput = () => {
      const bound = isPercent(column)
        ? Number((input.valueAsNumber / 100).toPrecision(15))
        : input.valueAsNumber;
      const passes = isUpper ? (row) => column.numbers[row] <= bound : (row) => column.numbers[row] >= bound;
      const text = `${input.ariaLabel} ${input.value}${suffix}`;
      setFilter(input, input.value && { text, passes, clear: () => (input.value = "") });
    };
    return input;
  });
  const title = element(
    "span",
    { title: column.explanation },
    column.title,
    isPercent(column) ? ` (${suffix.trim()})` : "",
  );
  return div("range", title, ...inputs);
}

function buildFilters() {
  const varies = (column) => column.values.some((value) => value !== column.values[0]);
  const isChoice = (column) =>
    column.type === "text" && (column.is_key || (!column.explanation && varies(column)));
  const form = find("#filters form");
  form.append(
    ...(sides.length ? itemControls() : []),
    ...columns.filter(isChoice).map(textControl),
    ...measures.filter(varies).map(numberControl),
  );
  form.onsubmit = (event) => event.preventDefault();
  find("#filters").open = matchMedia("(min-width: 1000px)").matches;
}

function showStatus() {
  const extent = view.filters.size ? `${whole(view.rows.length)} of ` : content.count > 1 ? "All " : "";
  find("#count").textContent = extent + counted(content.count);
  const chips = [...view.filters].map(([key, filter]) => {
    const onclick = () => (filter.clear?.(), setFilter(key));
    return element("button", { className: "chip", title: "Remove this filter", onclick }, filter.text);
  });
  find("#chips").replaceChildren(...chips);
}

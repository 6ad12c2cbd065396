// The table. DataTables draws and pages it, and asks the view for each page's rows.

const bundle = new Blob([JSON.parse(find("#datatables").textContent)], { type: "text/javascript" });
const DataTable = (await import(URL.createObjectURL(bundle))).jQuery.fn.dataTable;

// The sides share one column, which is null here. A total that never varies is said above the table.
const isSaid = (column) =>
  sides.length > 0 &&
  (column.name === "label" ||
    (column.name === "n_total" &&
      !keys.length &&
      column.values.every((value) => value === column.values[0])));
const tableColumns = columns
  .filter((column) => !isSaid(column) && !sides.slice(1).includes(column))
  .map((column) => (column.type === "side" ? null : column));
const titleOf = (column) => column?.title ?? content.noun[0].toUpperCase() + content.noun.slice(1);
let table;
let chosenRow;

function tableOrder() {
  const at = view.ranking ? tableColumns.indexOf(view.ranking.column) : -1;
  return at < 0 ? [] : [[at, view.ranking.end === "lowest" ? "asc" : "desc"]];
}

function servePage({ draw, start, length, order }, respond) {
  const asked = order.map(({ column, dir }) => [column, dir]);
  if (String(asked) !== String(tableOrder())) {
    const [[at, direction] = []] = asked; // the reader clicked a heading
    queueMicrotask(() =>
      rankBy(
        direction ? { column: tableColumns[at], end: direction === "asc" ? "lowest" : "highest" } : null,
      ),
    );
  }
  const data = view.rows.slice(start, start + length).map((row) => ({ row }));
  respond({ draw, data, recordsTotal: view.rows.length, recordsFiltered: view.rows.length });
}

function buildTable() {
  const asText = DataTable.render.text().display;
  table = new DataTable(find("#grid table"), {
    serverSide: true,
    ajax: servePage,
    order: tableOrder(),
    orderMulti: false,
    autoWidth: false,
    pageLength: 25,
    lengthMenu: [25, 100, 1000],
    layout: {
      topStart: null,
      topEnd: null,
      bottomStart: ["info", "pageLength"],
      bottomEnd: { paging: { buttons: 5 } },
    },
    language: {
      info: "_START_–_END_ of _TOTAL_",
      infoEmpty: "",
      emptyTable: "No rows",
      lengthMenu: "_MENU_ a page",
    },
    columns: tableColumns.map((column) => ({
      title: asText(titleOf(column)),
      data: "row",
      type: "string",
      className: column?.type === "number" ? "number" : column ? "text" : "text pattern",
      orderSequence: column?.type === "number" ? ["desc", "asc"] : ["asc", "desc"],
      render: (row) => asText(column ? shown(column, row) : label(row)),
      createdCell: (cell) => {
        cell.dataset.title = titleOf(column);
        cell.replaceChildren(...unbroken(cell.textContent));
      },
    })),
    createdRow: (line, { row }) => line.classList.toggle("chosen", row === chosenRow),
    drawCallback: fitTable,
  });
  tableColumns.forEach((column, at) => (table.column(at).header().title = column?.explanation ?? ""));
}

// Where the columns don't fit side by side, each row becomes a block, so that nothing is cut off.
function fitTable() {
  const grid = find("#grid");
  grid.classList.remove("stacked");
  grid.classList.toggle("stacked", find("#grid table").offsetWidth > find("#grid .dt-container").clientWidth);
}

function showTable() {
  table.order(tableOrder()).draw();
}

function goToRow(row) {
  chosenRow = row;
  table.page(Math.floor(view.rows.indexOf(row) / table.page.len())).draw("page");
  find("#grid .chosen").scrollIntoView({ block: "center" });
}

// Something that stands for a row, and leads to it.
function mark(row, className, ...children) {
  const onkeydown = (event) => event.key === "Enter" && goToRow(row);
  const properties = {
    className: `mark ${className}`,
    role: "link",
    tabIndex: 0,
    onclick: () => goToRow(row),
    onkeydown,
  };
  return element("div", { ...properties, title: accountText(row) }, ...children);
}

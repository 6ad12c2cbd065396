// Ties the parts to the view.

const DRAW = { bars, comparison: bars, intervals, network, flow, matrix, scatter };
const tabs = [...document.querySelectorAll("#pictures nav button")];
let picture = content.pictures[0];

function showPicture() {
  tabs.forEach((tab) => (tab.ariaPressed = tab.value === picture.style));
  const total = view.rows.length;
  const { nodes, rows, only, legend } = total
    ? DRAW[picture.style](picture)
    : { nodes: [], rows: [], legend: [] };
  const drawn = rows.length;
  const isTop = drawn < total && picture.style !== "scatter" && (drawn === picture.top || !only);
  const hasSkipped = isTop ? rows.at(-1) !== view.rows[drawn - 1] : drawn < total;
  const extent =
    drawn === total ? counted(total) : `${isTop ? "The first " : ""}${whole(drawn)} of ${counted(total)}`;
  find("#picture-title").textContent = extent + (isTop ? `, by ${rankingText(view.ranking)}` : "");
  const omission = hasSkipped ? `Only those ${only}. ` : "";
  find("#caption").textContent = `${omission}${picture.caption} Click a mark for its row.`;
  find("#legend").replaceChildren(...legend);
  if (nodes) find("#picture").replaceChildren(...nodes);
}

function showRanking() {
  const ends = (column) => (column.is_signed ? ["largest", "highest", "lowest"] : ["highest", "lowest"]);
  const listed = measures.filter((column) => tableColumns.includes(column));
  const offered = [null, ...listed.flatMap((column) => ends(column).map((end) => ({ column, end })))];
  const rankings = new Map([...offered, view.ranking].map((ranking) => [rankingText(ranking), ranking]));
  const menu = find("#ranking");
  menu.replaceChildren(...[...rankings.keys()].map((text) => new Option(text)));
  menu.value = rankingText(view.ranking);
  menu.onchange = () => rankBy(rankings.get(menu.value));
}

// Paper has its own width, which the page takes on before it is printed.
let fittedWidth;
function fit(isPrinting) {
  document.body.classList.toggle("paper", isPrinting);
  if (fittedWidth === find("#body").clientWidth) return;
  fittedWidth = find("#body").clientWidth;
  if (picture) showPicture();
  if (table) fitTable();
}

if (content.ranking) rankBy({ column: named(content.ranking[0]), end: content.ranking[1] });
view.listeners.push(showStatus);
if (content.sentences.length) view.listeners.push(showFindings);
if (picture) view.listeners.push(showPicture, showRanking);
buildFilters();
refresh();
if (columns.length) {
  buildTable();
  view.listeners.push(showTable);
}
fittedWidth = find("#body").clientWidth;

tabs.forEach((tab, at) => (tab.onclick = () => ((picture = content.pictures[at]), showPicture())));
find("#download").onclick = download;
addEventListener("resize", () => fit(document.body.classList.contains("paper")));
addEventListener("beforeprint", () => fit(true));
addEventListener("afterprint", () => fit(false));
find("main").ariaBusy = false;

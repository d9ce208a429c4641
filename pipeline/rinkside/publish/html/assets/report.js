"use strict";
// The page reads in full without this. It adds sorting, scoresheets and picking out a line on a chart.
// Text from the page only ever goes back in through textContent.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function sortKey(cell) {
  if (cell.matches(".team")) return cell.querySelector("a, span").innerText;
  return parseFloat(cell.dataset.value ?? cell.textContent) || 0;
}

function sortBy(table, heading) {
  const before = heading.getAttribute("aria-sort");
  const ascending = before ? before === "descending" : heading.matches(".rising");
  all("thead th", table).forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const rows = all("tbody tr", table).map((row) => ({
    row, key: sortKey(row.cells[heading.cellIndex]), place: sortKey(row.cells[0]),
  }));
  const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b) : a - b);
  rows.sort((a, b) => compare(a.key, b.key) * (ascending ? 1 : -1) || a.place - b.place);
  table.tBodies[0].append(...rows.map(({ row }) => row));
  // The playoff line means something only in the table's own order.
  table.classList.toggle("resorted", rows.some(({ place }, index) => place !== index + 1));
}

function makeSortable(table) {
  for (const heading of all("thead th", table)) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => sortBy(table, heading));
  }
}

function showSheet(dialog, columns, [title, about, visitor, home]) {
  dialog.querySelector("h3").textContent = title;
  dialog.querySelector("p").textContent = about;
  const table = dialog.querySelector("table");
  table.replaceChildren();
  columns.forEach((column, index) => {
    if (!visitor[index] && !home[index]) return;
    const row = table.insertRow();
    [column, visitor[index], home[index]].forEach((text, place) => {
      row.appendChild(document.createElement(index && place ? "td" : "th")).textContent = text;
    });
  });
  dialog.showModal();
}

function offerSheets(dialog) {
  const { columns, games } = JSON.parse(document.getElementById("sheets").textContent);
  const open = (event) => {
    const game = event.target.closest("[data-sheet]");
    if (!game) return;
    event.preventDefault();
    showSheet(dialog, columns, games[game.dataset.sheet]);
  };
  all("[data-sheet]").forEach((game) => { game.tabIndex = 0; });
  document.addEventListener("click", open);
  document.addEventListener("keydown", (event) => event.key === "Enter" && open(event));
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
}

function pickOutLines(chart) {
  const teamOf = (mark) => `${mark.getAttribute("stroke")}${mark.getAttribute("fill")}`.match(/--c\d+/)?.[0];
  const marks = all("path, text, line", chart).filter(teamOf);
  const pick = (team) => marks.forEach((mark) => mark.classList.toggle("faded", !!team && teamOf(mark) !== team));
  chart.addEventListener("pointerover", (event) => pick(teamOf(event.target)));
  chart.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && pick());
}

function openTeam(hash) {
  const team = document.getElementById(hash.slice(1));
  if (team?.matches("details")) team.open = true;
}

document.documentElement.classList.add("js");
all("table.sortable").forEach(makeSortable);
all("#race svg").forEach(pickOutLines);
all("dialog").forEach(offerSheets);
all("a[href^='#team-']").forEach((link) => link.addEventListener("click", () => openTeam(link.hash)));
openTeam(location.hash);

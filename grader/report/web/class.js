// @ts-check
// Sorts and filters the table of students. It reads text from the page and never writes markup.
"use strict";

const ROWS_AT_FIRST = 500; // class.css hides the rows after these

const table = /** @type {HTMLTableElement} */ (document.getElementById("students"));
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const clear = /** @type {HTMLElement} */ (document.getElementById("clear"));
const rest = /** @type {HTMLElement} */ (document.getElementById("rest"));
const heads = Array.from(table.rows[0].cells);
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @typedef {object} Student
 * @property {number} place where the row stood at first, which is how a behaviour names it
 * @property {HTMLTableRowElement} row
 * @property {string[]} cells
 * @property {string} words what the filter looks through
 */

/** @type {Student[]} */
const students = Array.from(table.tBodies[0].rows, (row, place) => {
  const cells = Array.from(row.children, (cell) => cell.textContent ?? "");
  const words = folded(cells.filter((_, column) => !isNumeric(column)).join(" "));
  return { place, row, cells, words };
});

/** @type {{places: Set<number>, label: string} | null} */
let behaviour = null;

/**
 * Lower case without accents, so that "zoe" finds "Zoë".
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {number} column
 * @returns {boolean}
 */
function isNumeric(column) {
  return heads[column].className === "number";
}

/** @param {number} count the students who pass the filters */
function describe(count) {
  const clipped = count > ROWS_AT_FIRST && !table.classList.contains("whole");
  shown.textContent = `${count} of ${students.length}${behaviour ? `, with ${behaviour.label}` : ""}`;
  clear.hidden = !behaviour && !filter.value;
  rest.hidden = !clipped;
  rest.textContent = `Show the other ${count - ROWS_AT_FIRST}`;
}

/** @returns {void} */
function redraw() {
  const wanted = folded(filter.value).split(/\s+/);
  const body = document.createElement("tbody");
  table.tBodies[0].remove();
  for (const { place, row, words } of students)
    if ((behaviour?.places.has(place) ?? true) && wanted.every((word) => words.includes(word)))
      body.append(row);
  table.append(body);
  describe(body.rows.length);
}

/**
 * An empty cell, such as the score of a student who has none, goes last in either direction.
 * @param {number} column
 */
function sortBy(column) {
  const sign = heads[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
  /** @type {(a: string, b: string) => number} */
  const compare = isNumeric(column) ? (a, b) => Number(a) - Number(b) : collator.compare;
  students.sort((left, right) => {
    const [a, b] = [left.cells[column], right.cells[column]];
    return Number(!a) - Number(!b) || sign * compare(a, b) || left.place - right.place;
  });
  for (const head of heads) head.removeAttribute("aria-sort");
  heads[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  redraw();
}

/** @param {Element | null} button one that lists a behaviour's students, or null for everyone */
function showOnly(button) {
  behaviour = button && {
    places: new Set(button.getAttribute("data-rows")?.split(" ").map(Number)),
    label: button.closest("details")?.querySelector(".label")?.textContent ?? "",
  };
  filter.value = "";
  redraw();
  document.getElementById("everyone")?.scrollIntoView();
}

heads.forEach((head, column) => head.addEventListener("click", () => sortBy(column)));
for (const button of document.querySelectorAll("[data-rows]"))
  button.addEventListener("click", () => showOnly(button));
clear.addEventListener("click", () => showOnly(null));
filter.addEventListener("input", redraw);
rest.addEventListener("click", () => {
  table.classList.add("whole");
  describe(table.tBodies[0].rows.length);
});
describe(students.length);

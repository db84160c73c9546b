// Sorts and filters the rows of a fleet's page. It moves them, and never makes markup of text.
"use strict";

const PAGE = 200; // rows that a group shows at first, and adds on request
const RESULT = 1; // columns; those between these two hold numbers
const DATE = 7;

const filters = document.getElementById("filters");
const [search, standing, matches] = filters.children;
const standings = Array.from(standing.options, option => option.value);
const natural = new Intl.Collator("en", { numeric: true });
let column = -1;
let order = 1;

const groups = Array.from(document.querySelectorAll(".group"), element => {
  const list = element.querySelector(".gpus");
  const more = element.appendChild(document.createElement("button"));
  const rows = Array.from(list.children, row => ({ element: row }));
  const group = { element, list, more, rows, limit: PAGE, startsOpen: element.open };
  more.className = "more";
  more.onclick = () => {
    group.limit += PAGE;
    show(group);
  };
  return group;
});

function cell(row, index) {
  return row.element.firstElementChild.children[index].textContent;
}

// With a space between the texts of two elements, so that no word spans both.
function textOf(row) {
  if (!row.text) {
    const walker = document.createTreeWalker(row.element, NodeFilter.SHOW_TEXT);
    const parts = [];
    while (walker.nextNode()) {
      parts.push(walker.currentNode.data);
    }
    row.text = parts.join(" ").toLowerCase();
  }
  return row.text;
}

// Returns how many of the group's rows match.
function show(group) {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = group.rows.filter(row =>
    (!standing.value || cell(row, RESULT) === standing.value) &&
    words.every(word => textOf(row).includes(word)));
  const shown = rows.slice(0, group.limit);
  group.list.textContent = "";
  shown.forEach(row => group.list.appendChild(row.element));
  group.element.hidden = rows.length === 0;
  group.element.querySelector(".badge").textContent = rows.length.toLocaleString("en");
  group.more.hidden = shown.length === rows.length;
  group.more.textContent = `Show more (${(rows.length - shown.length).toLocaleString("en")} left)`;
  return rows.length;
}

function filter() {
  const isFiltered = Boolean(search.value.trim() || standing.value);
  let count = 0;
  for (const group of groups) {
    group.limit = PAGE;
    group.element.open = isFiltered || group.startsOpen;
    count += show(group);
  }
  matches.textContent = isFiltered ? `${count.toLocaleString("en")} found` : "";
}

function keyOf(row) {
  const text = cell(row, column);
  if (column === RESULT) {
    return standings.indexOf(text);
  }
  return text && column > RESULT && column < DATE ? Number(text) : text;
}

// Rows without a value come last in either order.
function compare(a, b) {
  if (a.key === "" || b.key === "") {
    return (a.key === "") - (b.key === "");
  }
  return order * (typeof a.key === "number" ? a.key - b.key : natural.compare(a.key, b.key));
}

function sortBy(index) {
  order = index === column ? -order : 1;
  column = index;
  for (const group of groups) {
    group.rows.forEach(row => { row.key = keyOf(row); });
    group.rows.sort(compare);
    const buttons = group.element.querySelectorAll(".head button");
    buttons.forEach(button => button.removeAttribute("data-order"));
    buttons[column].dataset.order = order;
    show(group);
  }
}

for (const group of groups) {
  group.element.classList.add("sortable");
  group.element.querySelectorAll(".head button").forEach((button, index) => {
    button.onclick = () => sortBy(index);
  });
}
search.oninput = standing.onchange = filter;
filters.hidden = false;
filter();

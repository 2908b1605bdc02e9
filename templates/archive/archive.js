"use strict";
// The tables are whole without this script. It adds sorting and searching.
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function makeSortable(table, rows) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const was = heading.getAttribute("aria-sort");
      const descending = was ? was === "ascending" : heading.dataset.kind === "number";
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      const keyed = rows.map((row) => [row.cells[column].dataset.sort ?? row.cells[column].textContent.trim(), row]);
      // Blank cells go last whichever way the rest are sorted.
      keyed.sort(([a], [b]) => !a - !b || collator.compare(a, b) * (descending ? -1 : 1));
      const body = table.tBodies[0];
      body.replaceChildren();
      for (const [, row] of keyed) body.append(row);
    });
  });
}

function makeSearchable(table, rows) {
  const input = document.querySelector(`[data-searches="${table.id}"]`);
  const select = document.querySelector(`[data-filters="${table.id}"]`);
  const wordsOf = (row) => [...row.cells].map((cell) => cell.textContent).join(" ");
  const texts = rows.map((row) => plain(`${wordsOf(row)} ${row.dataset.words ?? ""}`));
  const show = () => {
    const words = plain(input.value).split(/\s+/);
    rows.forEach((row, place) => {
      const chosen = !select?.value || row.dataset.status === select.value;
      row.hidden = !(chosen && words.every((word) => texts[place].includes(word)));
    });
    const shown = rows.filter((row) => !row.hidden).length;
    const sentence = shown ? `Showing ${shown} of ${rows.length}.` : "Nothing matches.";
    document.getElementById(`${table.id}-shown`).textContent = shown === rows.length ? "" : sentence;
  };
  input.parentElement.hidden = false;
  input.parentElement.addEventListener("input", show);
  addEventListener("pageshow", show);
}

for (const table of document.querySelectorAll("table.list")) {
  const rows = [...table.tBodies[0].rows];
  makeSortable(table, rows);
  makeSearchable(table, rows);
}

"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const findings = all(".finding");
const filters = all(".filters select");

function applyFilters() {
  for (const finding of findings) {
    finding.hidden = filters.some(({ name, value }) => value && !finding.dataset[name].split("\n").includes(value));
  }
  for (const row of all("[data-of]")) row.hidden = document.getElementById(row.dataset.of).hidden;
  const shown = findings.filter((finding) => !finding.hidden).length;
  const filtered = filters.some(({ value }) => value);
  document.getElementById("showing").textContent = filtered ? `Showing ${shown} of ${findings.length} findings.` : "";
}

function showOnly(level) {
  if (!filters.length) return;
  for (const filter of filters) {
    const offered = filter.name === "level" && [...filter.options].some(({ value }) => value === level);
    filter.value = offered ? level : "";
  }
  applyFilters();
}

async function copy(button) {
  const box = document.getElementById(button.dataset.copy);
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(box.value);
    button.textContent = "Copied";
  } catch {
    box.select();
    button.textContent = "Selected: now copy it";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2500);
}

for (const control of all(".filters, [data-copy]")) control.hidden = false;
for (const filter of filters) filter.addEventListener("change", applyFilters);

document.addEventListener("click", ({ target }) => {
  const control = target.closest("a, button");
  if (control?.dataset.copy) copy(control);
  else if (control?.dataset.show) showOnly(control.dataset.show);
  // A link to a finding must arrive, even if a filter hides it.
  else if (control?.hash && document.getElementById(control.hash.slice(1))?.hidden) showOnly("");
});

"use strict";
/** The player's own character, one for each game, kept in the browser as it was typed. */
const characters = (() => {
  const forms = Object.fromEntries($$("form.sheet").map((form) => [form.dataset.game, form]));
  const state = $("#character-state");
  const chosen = () => $("[name=character-game]:checked").value;
  const boxesOf = (group) => $$(":scope > .boxes [data-key]", group);
  const listsOf = (group) => $$(":scope > .rows", group);

  function read(group) {
    const typed = Object.fromEntries(boxesOf(group).filter((box) => box.value).map((box) => [box.dataset.key, box.value]));
    for (const list of listsOf(group)) {
      const rows = $$(".listed > .row", list).map(read);
      if (rows.length || $(".none input", list).checked) typed[list.dataset.rows] = rows.length ? rows : "none";
    }
    return typed;
  }

  function fill(group, typed) {
    for (const box of boxesOf(group)) box.value = typed[box.dataset.key] ?? "";
    for (const list of listsOf(group)) {
      const rows = typed[list.dataset.rows];
      $(".listed", list).replaceChildren();
      $(".none input", list).checked = rows === "none";
      if (Array.isArray(rows)) for (const row of rows) fill(addRow(list), row);
    }
  }

  /** So that a figure under a closed "More" is not forgotten. */
  function markFilled(form) {
    for (const box of $$("[data-key]", form)) box.classList.toggle("filled", Boolean(box.value));
  }

  function addRow(list) {
    const row = $("template", list).content.firstElementChild.cloneNode(true);
    $(".listed", list).append(row);
    return row;
  }

  function of(game) {
    const typed = forms[game] ? read(forms[game]) : {};
    return Object.keys(typed).length ? typed : null;
  }

  const asRoster = () => ask("character", { rules: chosen(), character: JSON.stringify(of(chosen()) ?? {}) });
  let kept = true;

  function tell(words, tone) {
    Object.assign(state, { textContent: words, className: words ? `verdict ${tone}` : "" });
  }

  const validate = paced(async () => {
    if (!of(chosen())) return tell("");
    const { error } = await asRoster();
    if (error) tell(error, "queries");
    else tell(kept ? "Saved in this browser." : "In use, but this browser will not keep it.", kept ? "clean" : "queries");
  });

  function changed() {
    kept = stored.set(`character.${chosen()}`, of(chosen()));
    markFilled(forms[chosen()]);
    validate(300);
    document.dispatchEvent(new CustomEvent("character", { detail: chosen() }));
  }

  function show(game) {
    $(`[name=character-game][value="${game in forms ? game : Object.keys(forms)[0]}"]`).checked = true;
    for (const form of Object.values(forms)) form.hidden = form.dataset.game !== chosen();
    $("#sheet-doubts").replaceChildren();
    validate();
  }

  for (const [game, form] of Object.entries(forms)) {
    fill(form, stored.get(`character.${game}`) ?? {});
    markFilled(form);
    form.addEventListener("input", changed);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("click", ({ target }) => {
      if (target.matches("[data-add]")) $("input", addRow(target.closest(".rows"))).focus();
      if (target.matches("[data-remove]")) {
        $("[data-add]", target.closest(".rows")).focus();
        target.closest(".row").remove();
        changed();
      }
    });
  }
  $(".segments").addEventListener("change", () => show(chosen()));

  $("#read-sheet").addEventListener("click", async () => {
    const game = chosen();
    const { error, character, doubts } = await ask("sheet", { rules: game, sheet: textFile($("#sheet").value, "sheet.txt") });
    $("#sheet-doubts").replaceChildren(...(error ? [error] : doubts).map((doubt) => element("li", {}, doubt)));
    if (error) return;
    // A State line adds to what the form has of the same character.
    const before = of(game) ?? {};
    const same = !character.name || !before.name || character.name.toLowerCase().startsWith(before.name.toLowerCase());
    fill(forms[game], same ? { ...before, ...character } : character);
    changed();
  });
  $("#export").addEventListener("click", async () => {
    const { error, roster } = await asRoster();
    if (error) tell(error, "queries");
    else save(roster, "roster.toml", "application/toml");
  });
  $("#forget").addEventListener("click", () => {
    if (!of(chosen()) || !confirm("Forget this character?")) return;
    fill(forms[chosen()], {});
    changed();
  });

  show(stored.get("game"));
  return { of, show };
})();

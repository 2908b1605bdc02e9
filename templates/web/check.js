"use strict";
(() => {
  const [draft, author, game, answer] = ["#draft", "#author", "#check-game", "#answer"].map((id) => $(id));
  const idle = answer.firstElementChild;
  const TYPING_PAUSE = 150;
  let example = null;

  const check = paced(async () => {
    const text = draft.value;
    const character = example ? null : characters.of(game.value);
    // With a log and no words yet, the answer is the total that the dice give.
    if (!text.trim() && (example || !log.files.length)) return show(idle, "");
    answer.ariaBusy = "true";
    const reply = await ask("check", {
      draft: textFile(text, "draft.txt"),
      author: author.value,
      rules: game.value,
      character: character && JSON.stringify(character),
      log: example ? [] : log.files,
      roster: example ? textFile(example.roster, "roster.toml") : roster.files,
    });
    if (text !== draft.value) return;
    if (reply.error) return show(element("div", { className: "unaudited" }, element("p", { className: "verdict" }, reply.error)), reply.error);
    show(element("template", { innerHTML: reply.html }).content, reply.headline);
  });

  function show(content, headline) {
    answer.replaceChildren(content);
    answer.ariaBusy = "false";
    if ($("#announcement").textContent !== headline) $("#announcement").textContent = headline;
  }

  function changed(pause = 0) {
    const character = characters.of(game.value);
    const edit = (words) => element("a", { href: "#character", onclick: () => characters.show(game.value) }, words);
    const sheet = example
      ? ["This is an example, with its own character. ", element("button", { className: "link", onclick: leaveExample }, "Back to mine")]
      : character
        ? [`Using your sheet for ${character.name ?? "your character"}. `, edit("Edit it")]
        : [edit("Add your character"), " to have bonuses and totals checked too."];
    $("#sheet-in-use").replaceChildren(...sheet);
    author.placeholder = character?.name ?? "Automatic";
    const files = [...log.files, ...roster.files];
    $("#so-far-state").textContent = files.map((file) => file.name).join(", ") || "optional";
    $("#so-far").hidden = Boolean(example);
    check(pause);
  }

  function tryExample(name) {
    const before = example?.before ?? { draft: draft.value, author: author.value, game: game.value };
    example = { ...settings.examples[name], before };
    [draft.value, author.value, game.value] = [example.draft, example.author, name];
    changed();
  }

  function leaveExample() {
    const { before } = example;
    [draft.value, author.value, game.value, example] = [before.draft, before.author, before.game, null];
    changed();
  }

  /** The example's sheet must not judge a post that has taken the example's place. */
  function leaveExampleIfReplaced() {
    if (!example || example.draft.split("\n").some((line) => line && draft.value.includes(line))) return;
    [author.value, game.value, example] = [example.before.author, example.before.game, null];
  }

  function useLine(button) {
    const lines = draft.value.split("\n");
    const { line, words } = button.dataset;
    const corrected = $("code", button.closest(".corrected")).textContent;
    lines[line - 1] = lines[line - 1].replace(words, () => corrected);
    draft.value = lines.join("\n");
    changed();
  }

  async function copy(button) {
    const code = $("code", button.closest(".corrected"));
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      // A club's page on plain HTTP has no clipboard of its own.
      getSelection().selectAllChildren(code);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
    }
  }

  const contextChanged = (isFile = true) => (example ? leaveExample() : changed(isFile ? 0 : TYPING_PAUSE));
  const log = new LogBox($("#check-log"), contextChanged);
  const roster = new Attachment($("#check-roster"), contextChanged);
  takeDrops($("#check-view"), { log: log.attachment, roster });

  draft.addEventListener("input", ({ inputType }) => {
    leaveExampleIfReplaced();
    changed(inputType?.startsWith("insertFrom") ? 0 : TYPING_PAUSE);
  });
  author.addEventListener("input", () => {
    if (!example) stored.set("author", author.value);
    changed(TYPING_PAUSE);
  });
  game.addEventListener("change", () => {
    if (!example) stored.set("game", game.value);
    changed();
  });
  document.addEventListener("character", ({ detail }) => {
    if (example) leaveExample();
    stored.set("game", (game.value = detail));
    changed(2 * TYPING_PAUSE);
  });
  $("#check-view").addEventListener("click", ({ target }) => {
    if (target.matches("[data-example]")) tryExample(target.dataset.game);
    if (target.matches("[data-line]")) useLine(target);
    if (target.matches("[data-copy]")) copy(target);
  });

  game.value = stored.get("game") ?? "";
  author.value = stored.get("author") ?? "";
  changed();
})();

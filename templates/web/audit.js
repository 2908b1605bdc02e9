"use strict";
(() => {
  const [frame, problem, button] = ["#report", "#audit-problem", "#run-audit"].map((id) => $(id));
  let latest = null;
  let unsaved = false;
  let isExample = false;

  const log = new LogBox($("#audit-log"), (isFile) => {
    if (isExample) for (const part of [roster, decisions]) if (part.files[0]?.fromExample) part.set([]);
    isExample = false;
    if (isFile && log.files.length) run();
  });
  const roster = new Attachment($("#audit-roster"), () => showResult(false));
  const decisions = new Attachment($("#audit-decisions"), () => showResult(false));
  takeDrops($("#audit-view"), { log: log.attachment, roster, decisions });

  function request(decision = {}) {
    const [rules, dm] = [$("#audit-game").value, $("#dm").value];
    return ask("audit", { log: log.files, roster: roster.files, decisions: decisions.files, rules, dm, ...decision });
  }

  function showResult(shown) {
    $("#audit-form").hidden = shown;
    $("#audit-result").hidden = !shown;
  }

  async function run() {
    Object.assign(button, { disabled: true, textContent: "Reading the log…" });
    const reply = await request();
    Object.assign(button, { disabled: false, textContent: "Audit this log" });
    Object.assign(problem, { hidden: !reply.error, textContent: reply.error ?? "" });
    if (reply.error) showResult(false);
    else showReport(reply);
  }

  /** The frame holds the very report that is saved. The buttons for deciding are added only to what is on screen. */
  function showReport(reply, keepInView) {
    latest = reply;
    Object.assign($("#audit-verdict"), { textContent: reply.headline, className: `verdict ${reply.status}` });
    $("#save-decisions").hidden = !reply.decisions;
    const address = URL.createObjectURL(new Blob([reply.report], { type: "text/html" }));
    const earlier = frame.contentWindow.location.href.split("#")[0];
    frame.onload = () => {
      if (earlier.startsWith("blob:")) URL.revokeObjectURL(earlier);
      const report = frame.contentDocument;
      report.head.append($("#deciding-style").content.cloneNode(true));
      for (const card of $$("article[data-finding-id]", report)) offerChoices(card, reply.choices[card.dataset.findingId]);
      const decided = keepInView && report.getElementById(keepInView);
      decided?.scrollIntoView({ block: "center" });
      if (decided) $(".deciding button", decided)?.focus({ preventScroll: true });
    };
    showResult(true);
    frame.contentWindow.location.replace(address);
  }

  function offerChoices(card, choices = []) {
    if (!choices.length) return;
    const box = $("#deciding").content.firstElementChild.cloneNode(true);
    const choice = ([action, words]) => element("button", { type: "button", onclick: () => decide(card, box, action, words) }, words);
    $("input", box).after(...choices.map(choice));
    card.append(box);
  }

  async function decide(card, box, action, words) {
    // One at a time, since each is added to the decisions that the last one gave back.
    frame.contentDocument.body.inert = true;
    const why = $("input", box).value.trim() || `${words}; no reason was given.`;
    const reply = await request({ finding: card.dataset.findingId, action, why });
    if (reply.error) {
      frame.contentDocument.body.inert = false;
      return Object.assign($("p", box), { hidden: false, textContent: reply.error });
    }
    decisions.set([Object.assign(textFile(reply.decisions, "decisions.toml"), { fromExample: isExample && !unsaved })]);
    unsaved ||= !isExample;
    showReport(reply, card.id);
  }

  button.addEventListener("click", run);
  $("#change-log").addEventListener("click", () => showResult(false));
  $("#save-report").addEventListener("click", () => {
    save(latest.report, `${log.files[0].name.replace(/\.\w+$/, "")}-audit.html`, "text/html");
  });
  $("#save-decisions").addEventListener("click", () => {
    save(latest.decisions, "decisions.toml", "application/toml");
    unsaved = false;
  });
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  $("#audit-view").addEventListener("click", async ({ target }) => {
    if (!target.matches("[data-example]")) return;
    if (!isExample && log.text.value.trim() && !confirm("Replace the log that you pasted with the example?")) return;
    const example = await ask("example", { rules: target.dataset.game });
    if (example.error) return Object.assign(problem, { hidden: false, textContent: example.error });
    log.clear();
    log.text.value = example.log;
    roster.set([Object.assign(textFile(example.roster, "roster.toml"), { fromExample: true })]);
    $("#audit-game").value = $("#dm").value = "";
    isExample = true;
    run();
  });
})();

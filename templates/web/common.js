"use strict";
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const settings = JSON.parse($("#settings").textContent);
const textFile = (text, name) => new File([text], name);

/** A browser may refuse storage, as in a private window. The page then works, and forgets. */
const stored = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`auditor.${key}`));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`auditor.${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};

/** Gives the server's answer, or `{error}`. A field is text, a file or a list of files. */
async function ask(path, fields) {
  const body = new FormData();
  let size = 0;
  for (const [key, values] of Object.entries(fields)) {
    for (const value of [values].flat().filter(Boolean)) {
      body.append(key, value);
      size += value.size ?? value.length;
    }
  }
  if (size > settings.mostBytes) return { error: settings.tooLarge };
  try {
    const response = await fetch(path, { method: "POST", body });
    return response.status === 413 ? { error: settings.tooLarge } : await response.json();
  } catch {
    return { error: "the page cannot reach auditor; is `auditor serve` still running?" };
  }
}

/** Runs a job after a pause in typing, never twice at once, and once more if it was asked for meanwhile. */
function paced(job) {
  let timer, running, again;
  async function run() {
    if (running) return void (again = true);
    running = true;
    do {
      again = false;
      await job();
    } while (again);
    running = false;
  }
  return (pause = 0) => {
    clearTimeout(timer);
    timer = setTimeout(run, pause);
  };
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function save(text, name, type) {
  const link = element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Files that were chosen or dropped. They are sent as bytes, so that the server reads them as the command does. */
class Attachment {
  files = [];

  constructor(box, changed) {
    Object.assign(this, { box, changed, input: $("input", box) });
    this.input.addEventListener("change", () => this.take(this.input.files));
    $(".chip button", box).addEventListener("click", () => this.take([]));
  }

  async take(files) {
    // A chat client goes on writing to its log, and a browser will not send a file that has changed since.
    const chosen = [...files].slice(0, this.input.multiple ? undefined : 1);
    const copy = async (file) => (file.size > settings.mostBytes ? file : new File([await file.arrayBuffer()], file.name));
    const copies = await Promise.all(chosen.map((file) => copy(file).catch(() => textFile("", file.name))));
    this.set(copies.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true })));
    this.changed();
  }

  set(files) {
    this.files = files;
    this.input.value = "";
    $(".chip b", this.box).textContent = files.map((file) => file.name).join(", ");
    $(".chip", this.box).hidden = !files.length;
    $("label", this.box).hidden = files.length > 0;
  }
}

/** A log, pasted or as files. */
class LogBox {
  constructor(box, changed) {
    this.text = $("textarea", box);
    this.attachment = new Attachment($(".attachment", box), () => changed(true));
    this.text.addEventListener("input", () => changed(false));
  }

  get files() {
    if (this.attachment.files.length) return this.attachment.files;
    return this.text.value.trim() ? [textFile(this.text.value, "pasted-log.txt")] : [];
  }

  clear() {
    this.text.value = "";
    this.attachment.set([]);
  }
}

/** Files may be dropped anywhere on a view. A TOML file is told from a log by its name. */
function takeDrops(view, { log, roster, decisions }) {
  const hasFiles = (event) => !view.hidden && event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    view.classList.add("dropping");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || view.classList.remove("dropping"));
  document.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    view.classList.remove("dropping");
    const files = [...event.dataTransfer.files];
    const placeOf = ({ name }) => (!/\.toml$/i.test(name) ? log : /^decisions/i.test(name) ? decisions : roster);
    for (const place of [roster, decisions, log].filter(Boolean)) {
      const own = files.filter((file) => placeOf(file) === place);
      if (own.length) await place.take(own);
    }
  });
}

function showView() {
  const name = ["character", "audit"].find((view) => location.hash === `#${view}`) ?? "check";
  for (const view of $$(".view")) view.hidden = view.id !== `${name}-view`;
  for (const link of $$(".masthead nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  scrollTo(0, 0);
}
addEventListener("hashchange", showView);
showView();

// The shortlist and the editor's taste. Both live in this browser, and travel with each request.
"use strict";

const KEY = "facetwire.naming";
const SENT = 200; // the most likes, and choices, that the server takes
const COLUMNS = ["name", "style", "description", "appeal", "readability", "pronounceability",
  "memorability", "uniqueness", "articles"];

const byId = (id) => document.getElementById(id);
const form = byId("ask");
const results = byId("results");
const duel = [...byId("duel").querySelectorAll("button")];
let taste = load();
let pair = [];
let latest = 0;

function load() {
  try {
    const { likes, choices } = JSON.parse(localStorage.getItem(KEY));
    return { likes: [...likes], choices: [...choices] };
  } catch {
    return { likes: [], choices: [] };
  }
}

function change(edit) {
  edit();
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: 1, ...taste }));
  } catch {
    say("This browser won’t store your shortlist, so download it before you leave.");
  }
  draw();
}

const say = (text) => { byId("status").textContent = text; };
const cards = () => [...results.querySelectorAll("[data-name]")];
const nameOf = (card) => JSON.parse(card.dataset.name);
const isLiked = (name) => taste.likes.some((liked) => liked.name === name.name);
const hasTaste = () => taste.likes.length + taste.choices.length > 0;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function toggleLike(name) {
  change(() => {
    taste.likes = isLiked(name)
      ? taste.likes.filter((liked) => liked.name !== name.name)
      : [...taste.likes, { ...name, description: form.elements.description?.value ?? "" }];
  });
}

function shortlistItem(name) {
  const item = document.createElement("li");
  const remove = Object.assign(document.createElement("button"), {
    type: "button", className: "quiet", textContent: "Remove", ariaLabel: `Remove ${name.name}`,
    onclick: () => toggleLike(name),
  });
  item.append(name.name, remove);
  return item;
}

function draw() {
  for (const card of cards()) {
    Object.assign(card.querySelector(".like"), { hidden: false, ariaPressed: isLiked(nameOf(card)) });
  }
  byId("shortlist").replaceChildren(...taste.likes.map(shortlistItem));
  byId("no-likes").hidden = taste.likes.length > 0;
  byId("exports").hidden = taste.likes.length === 0;
  byId("forget").hidden = !hasTaste();
  byId("taste").textContent = hasTaste()
    ? `${counted(taste.likes.length, "like")} and ${counted(taste.choices.length, "choice")} shape your next list. They are kept only in this browser.`
    : "";

  // A choice between styles teaches more than one within a style.
  const names = form.dataset.tool === "name" ? cards().map(nameOf) : [];
  const [first, ...others] = names.map((_, at) => names[(at + 2 * taste.choices.length) % names.length]);
  pair = [first, others.find((name) => name.style !== first.style) ?? others[0]];
  byId("duel").hidden = !pair[1];
  duel.forEach((button, side) => { button.textContent = pair[side]?.name ?? ""; });
}

async function fetchNames(url) {
  const ticket = ++latest;
  const brief = ({ description, ...scores }) => scores;
  results.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ like: taste.likes.slice(-SENT).map(brief), prefer: taste.choices.slice(-SENT) }),
    });
    const html = await response.text();
    if (ticket !== latest) return;
    if (!response.ok && response.status !== 400) throw new Error(response.statusText);
    results.innerHTML = html;
    say(response.ok ? `${counted(cards().length, "name")}${hasTaste() ? ", ranked to your taste" : ""}.` : "");
    draw();
  } catch {
    say("The server didn’t answer. Try again in a moment.");
  } finally {
    if (ticket === latest) results.removeAttribute("aria-busy");
  }
}

function csv() {
  // A leading apostrophe stops a spreadsheet from running text as a formula.
  const cell = (value) => `"${String(value ?? "").replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const rows = [COLUMNS, ...taste.likes.map((name) => COLUMNS.map((column) => name[column]))];
  return `\ufeff${rows.map((row) => row.map(cell).join(",")).join("\r\n")}\r\n`;
}

if (form.dataset.tool === "name") {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = [...new FormData(form, event.submitter)].filter(([, value]) => value !== "");
    const url = `${form.action}?${new URLSearchParams(fields)}`;
    history.pushState(null, "", url);
    fetchNames(url);
    if (event.submitter?.name === "similar") {
      results.focus({ preventScroll: true });
      form.scrollIntoView();
    }
  });
  form.elements.description.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  addEventListener("popstate", () => location.reload());
  if (hasTaste() && cards().length) fetchNames(location.href);
}

results.addEventListener("click", (event) => {
  if (event.target.matches(".like")) toggleLike(nameOf(event.target.closest("[data-name]")));
});
duel.forEach((button, side) => button.addEventListener("click", () => {
  change(() => { taste.choices = [...taste.choices, [pair[side], pair[1 - side]]]; });
}));
byId("forget").addEventListener("click", () => {
  if (confirm("Forget your shortlist and your choices?")) change(() => { taste = { likes: [], choices: [] }; });
});
byId("download").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([csv()], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "shortlist.csv" }).click();
  URL.revokeObjectURL(href);
});
byId("copy").hidden = !navigator.clipboard;
byId("copy").addEventListener("click", async () => {
  await navigator.clipboard.writeText(taste.likes.map((name) => name.name).join("\n"));
  say("Shortlist copied.");
});
// Another tab's likes would otherwise be overwritten by this one's.
addEventListener("storage", () => { taste = load(); draw(); });

byId("mine").hidden = false;
draw();

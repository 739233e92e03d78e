// The shortlist and the editor's taste. Both live in this browser, and travel with each request.
"use strict";

const KEY = "facetwire.naming";
const ASKED = "facetwire.naming.asked"; // in session storage, while another tool is open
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
let asked = null; // the fields of the request whose names are shown
const phone = matchMedia("(max-width: 50rem)");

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
// A like from before a reset stays on the shortlist, but no longer shapes the ranking.
const likes = () => taste.likes.filter((liked) => !liked.forgotten);
const hasTaste = () => likes().length + taste.choices.length > 0;
const isBusy = () => results.hasAttribute("aria-busy");
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function toggleLike(name) {
  change(() => {
    taste.likes = isLiked(name)
      ? taste.likes.filter((liked) => liked.name !== name.name)
      : [...taste.likes, { ...name, description: results.querySelector(".names").dataset.description }];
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
  byId("drawer").firstElementChild.textContent = `Shortlist (${taste.likes.length}) and taste`;
  byId("no-likes").hidden = taste.likes.length > 0;
  byId("exports").hidden = taste.likes.length === 0;
  byId("forget").hidden = !hasTaste();
  byId("taste").textContent = hasTaste()
    ? `${counted(likes().length, "like")} and ${counted(taste.choices.length, "choice")} shape your lists. They are kept only in this browser.`
    : "";

  // A choice between styles teaches more than one within a style.
  const names = form.dataset.tool === "name" ? cards().map(nameOf) : [];
  const [first, ...others] = names.map((_, at) => names[(at + 2 * taste.choices.length) % names.length]);
  pair = [first, others.find((name) => name.style !== first.style) ?? others[0]];
  byId("duel").hidden = !pair[1];
  duel.forEach((button, side) => { button.textContent = pair[side]?.name ?? ""; });
}

async function fetchNames(fields) {
  const ticket = ++latest;
  const sent = {};
  for (const [name, value] of fields) (sent[name] ??= []).push(value);
  asked = fields;
  const brief = ({ description, ...scores }) => scores;
  results.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...sent, like: likes().slice(-SENT).map(brief), prefer: taste.choices.slice(-SENT) }),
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

const fieldsOf = (submitter) => [...new FormData(form, submitter)].filter(([, value]) => value !== "");

function fill(fields) {
  for (const input of form.querySelectorAll("[name]:not([type=hidden])")) {
    const values = fields.filter(([name]) => name === input.name).map(([, value]) => value);
    if (input.type === "checkbox") input.checked = values.includes(input.value);
    else input.value = values[0] ?? "";
  }
}

// What was typed when another tool was opened, and whether it had been sent.
function draftLeft() {
  try {
    const draft = JSON.parse(sessionStorage.getItem(ASKED));
    sessionStorage.removeItem(ASKED);
    return draft;
  } catch {
    return null;
  }
}

function changeTaste(edit) {
  change(edit);
  if (asked) fetchNames(asked);
}

if (form.dataset.tool === "name") {
  for (const link of document.querySelectorAll(".naming .tabs a")) {
    link.addEventListener("click", () => sessionStorage.setItem(ASKED, JSON.stringify({ typed: fieldsOf(), asked })));
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = fieldsOf(event.submitter);
    const query = String(new URLSearchParams(fields));
    const corpus = String(new URLSearchParams(fields.filter(([name]) => name === "corpus")));
    history.pushState(fields, "", `${form.action}?${query.length > form.dataset.longest ? corpus : query}`);
    fetchNames(fields);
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
  const parameters = new URLSearchParams(location.search);
  const draft = draftLeft();
  if (draft && !parameters.has("series") && document.referrer.startsWith(form.action)) {
    fill(draft.typed);
    if (draft.asked) fetchNames(draft.asked);
  } else if (history.state) {
    fill(history.state);
    fetchNames(history.state);
  } else if (cards().length) {
    asked = [...fieldsOf(), ...parameters.getAll("similar").map((name) => ["similar", name])];
    if (hasTaste()) fetchNames(asked);
  }
}

results.addEventListener("click", (event) => {
  if (event.target.matches(".like")) toggleLike(nameOf(event.target.closest("[data-name]")));
});
duel.forEach((button, side) => button.addEventListener("click", (event) => {
  // The second click of a double click would answer a question that nobody has read.
  if (event.detail > 1 || isBusy()) return;
  changeTaste(() => { taste.choices = [...taste.choices, [pair[side], pair[1 - side]]]; });
}));
byId("forget").addEventListener("click", () => changeTaste(() => {
  taste = { likes: taste.likes.map((liked) => ({ ...liked, forgotten: true })), choices: [] };
}));
byId("clear").addEventListener("click", () => {
  if (confirm("Remove every name from your shortlist?")) changeTaste(() => { taste.likes = []; });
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

const fitDrawer = () => { byId("drawer").open = !phone.matches; };
phone.addEventListener("change", fitDrawer);
fitDrawer();
byId("mine").hidden = false;
draw();

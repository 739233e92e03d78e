// Follows links and forms between views of a search by swapping the page's content.
import { focusInView, isRefining, returnTo, savePlace, setRefining } from "./places.js";

const home = new URL(document.querySelector(".searchbox").action);
const VIEWS = ["", "themes", "pivot"].map((view) => home.pathname + view);
const ARRANGEMENT = ["open", "more", "in", "find"];

const announcer = Object.assign(document.createElement("p"), { className: "visually-hidden", role: "status" });
let afterSwap, pending, typingPause;
let shown = location.pathname + location.search;

const isShown = () => shown === location.pathname + location.search;
const isView = (url) => url.origin === home.origin && VIEWS.includes(url.pathname);

function searchOf(url) {
  return url.pathname + [...url.searchParams].filter(([name]) => !ARRANGEMENT.includes(name));
}

export function urlOf(form) {
  const url = new URL(form.action);
  url.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  return url;
}

async function load(url) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const content = document.getElementById("content");
  content.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, { signal });
    if (response.ok && !response.redirected) {
      return new DOMParser().parseFromString(await response.text(), "text/html");
    }
  } catch {
    if (signal.aborted) return null;
  } finally {
    if (!signal.aborted) content.removeAttribute("aria-busy");
  }
  // Errors and log-in pages are for the browser to show.
  if (url.href === location.href) location.reload();
  else location.assign(url.href.split("#")[0]);
  return null;
}

function swap(page, selector) {
  const [old, fresh] = [document, page].map((root) => root.querySelector(selector));
  if (old && fresh) old.replaceWith(fresh);
}

function show(page) {
  document.title = page.title;
  document.getElementById("q").value = page.getElementById("q").value;
  for (const part of ["#content", "#search-state", "link[rel=alternate]"]) swap(page, part);
  shown = location.pathname + location.search;
  afterSwap();
}

// Keeps the reader's place: the control that they used stays focused, and where it was on screen.
function rememberPlace(control) {
  const holder = control?.closest("#content [id]");
  const top = holder?.getBoundingClientRect().top;
  const kind = control?.name ? `[name=${control.name}]` : `.${control?.classList[0]}`;
  const rows = control?.closest("ul");
  const place = rows ? rows.children.length - 1 : 0;
  return (scroll) => {
    const twin = holder && document.getElementById(holder.id);
    const revealed = kind === ".more" && twin?.querySelector("ul")?.children[place]?.querySelector(".pick");
    const box = kind === ".find" && twin?.querySelector("[name=find]");
    const target = revealed || box || twin?.querySelector(kind) || twin?.querySelector("a");
    target?.closest("details")?.setAttribute("open", "");
    if (twin && scroll) scrollBy(0, twin.getBoundingClientRect().top - top);
    else scrollTo(0, 0);
    focusInView(target);
  };
}

export async function visit(url, control) {
  clearTimeout(typingPause);
  if (!isView(new URL(location))) return location.assign(url);
  const page = await load(url);
  if (!page) return;
  const rearranged = searchOf(url) === searchOf(new URL(location));
  const restorePlace = rememberPlace(control);
  if (isShown()) savePlace(control);
  // On a phone the facets stand before the stories, so they stay open only while they are in use.
  if (!control?.closest(".sidebar, .chips")) setRefining(false);
  history[rearranged ? "replaceState" : "pushState"](null, "", url.pathname + url.search);
  show(page);
  restorePlace(rearranged || isRefining());
  if (!rearranged) announcer.textContent = document.getElementById("found").textContent;
}

async function findWithin(form) {
  const url = urlOf(form);
  const page = await load(url);
  const facet = form.closest(".facet");
  const fresh = page?.getElementById(facet.id)?.querySelector(".nodes");
  if (!fresh || !form.isConnected) return;
  facet.querySelector(".nodes").replaceWith(fresh);
  shown = url.pathname + url.search;
  history.replaceState(history.state, "", shown);
}

export function followInPlace(whenSwapped) {
  afterSwap = whenSwapped;
  document.querySelector(".masthead").append(announcer);

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'], [data-reload])");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const url = new URL(link.getAttribute("href"), location);
    savePlace(link);
    if (!isView(url)) return;
    event.preventDefault();
    visit(url, link);
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method !== "get" || !isView(new URL(form.action))) return;
    event.preventDefault();
    if (form.matches(".within")) return findWithin(form);
    visit(urlOf(form), document.activeElement);
  });

  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".within input")) return;
    clearTimeout(typingPause);
    typingPause = setTimeout(findWithin, 150, target.form);
  });

  addEventListener("popstate", async ({ state }) => {
    pending?.abort();
    document.getElementById("content").removeAttribute("aria-busy");
    if (isShown()) return;
    const page = await load(new URL(location));
    if (!page) return;
    show(page);
    returnTo(state);
  });

  // Back and Forward give no warning, so the place is saved whenever scrolling stops.
  addEventListener("scrollend", () => isShown() && savePlace());
  if (history.state) returnTo(history.state);
}

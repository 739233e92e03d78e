// Makes the search box a combobox that offers facet nodes and key terms.
import { urlOf } from "./navigation.js";

export function suggestWhileTyping(box, visit) {
  const list = Object.assign(document.createElement("ul"), {
    id: "suggestions", className: "suggestions", role: "listbox", ariaLabel: "Suggestions", hidden: true,
  });
  Object.assign(box, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  box.setAttribute("aria-controls", list.id);
  box.form.append(list);
  let choices = [], active = -1, pause, pending;

  function highlight(place) {
    active = place;
    [...list.children].forEach((item, index) => (item.ariaSelected = String(index === place)));
    if (place < 0) box.removeAttribute("aria-activedescendant");
    else box.setAttribute("aria-activedescendant", list.children[place].id);
  }

  function offer(offered) {
    clearTimeout(pause);
    pending?.abort();
    choices = offered;
    list.replaceChildren(...choices.map(({ label, note }, place) => {
      const item = Object.assign(document.createElement("li"), { id: `suggestion-${place}`, role: "option" });
      item.append(label, " ", Object.assign(document.createElement("small"), { textContent: note }));
      item.addEventListener("click", () => choose(place));
      return item;
    }));
    list.hidden = !choices.length;
    box.ariaExpanded = String(!list.hidden);
    highlight(-1);
  }

  function choose(place) {
    const { label, id, before } = choices[place];
    const url = urlOf(box.form);
    const q = id ? before : `${before} ${label}`.trim();
    if (q) url.searchParams.set("q", q);
    else url.searchParams.delete("q");
    if (id) url.searchParams.append("facet", id);
    offer([]);
    visit(url);
  }

  async function ask() {
    const url = new URL(box.form.dataset.suggest, location);
    url.search = new URLSearchParams({ q: box.value, corpus: box.form.elements.corpus?.value ?? "" });
    try {
      const response = await fetch(url, { signal: (pending = new AbortController()).signal });
      const { before, facets = [], terms = [] } = await response.json();
      offer([
        ...facets.map(({ id, label, path }) => ({ id, label, before, note: path.join(" › ") })),
        ...terms.map((label) => ({ label, before, note: "Search for these words" })),
      ]);
    } catch {
      // Overtaken by more typing, or offline: the box still works.
    }
  }

  box.addEventListener("input", () => {
    if (box.value.trim().length < 2) return offer([]);
    clearTimeout(pause);
    pending?.abort();
    highlight(-1);
    pause = setTimeout(ask, 80);
  });

  box.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    const places = choices.length + 1; // the box itself is one
    if (event.key === "ArrowDown") highlight(((active + 2) % places) - 1);
    else if (event.key === "ArrowUp") highlight(((active + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) choose(active);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  });

  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  box.addEventListener("blur", () => offer([]));
  box.form.addEventListener("submit", () => offer([]));
}

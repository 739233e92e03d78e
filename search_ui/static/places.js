// The reader's place on a page: what is open, what has the focus, and how far it is scrolled.
// Each history entry keeps its own, so that Back returns to it.
const CONTROLS = "#content :is(a[href], input:not([type=hidden]), select, button, summary)";

const all = (selector) => [...document.querySelectorAll(selector)];
const nameOf = (control) => control.getAttribute("href") || control.name || control.textContent;
const namesakes = (name) => all(CONTROLS).filter((control) => nameOf(control) === name);

export function setRefining(open) {
  document.body.classList.toggle("refining", open);
  const button = document.querySelector(".refine");
  if (!button) return;
  button.setAttribute("aria-expanded", open);
  button.textContent = open ? "Show the stories" : "Refine by facet";
}

export const isRefining = () => document.body.classList.contains("refining");

// A control that has gone, is hidden or is off the screen gives way to the page's heading.
export function focusInView(control) {
  control?.focus({ preventScroll: true });
  const box = control?.getBoundingClientRect();
  if (control === document.activeElement && box.bottom > 0 && box.top < innerHeight) return;
  document.getElementById("found")?.focus({ preventScroll: true });
}

export function savePlace(control = document.activeElement) {
  const name = control?.matches(CONTROLS) ? nameOf(control) : null;
  const place = {
    scroll: scrollY,
    refining: isRefining(),
    opened: all("#content details").map((details) => details.open),
    focus: name && [name, namesakes(name).indexOf(control)],
  };
  history.replaceState(place, "");
}

export function returnTo(place) {
  setRefining(Boolean(place?.refining));
  all("#content details").forEach((details, n) => (details.open = Boolean(place?.opened[n])));
  scrollTo(0, place?.scroll ?? 0);
  if (document.activeElement.id === "q" && !place?.focus) return;
  focusInView(place?.focus && namesakes(place.focus[0])[place.focus[1]]);
}

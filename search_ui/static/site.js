// Every page works without this. It only saves reloads and keystrokes.
import { followInPlace, visit } from "./navigation.js";
import { isRefining, setRefining } from "./places.js";
import { suggestWhileTyping } from "./suggestions.js";
import { sweepTimeline } from "./timeline.js";

const box = document.getElementById("q");
const roomForThemes = matchMedia("(min-width: 72.01rem)");
let themes = { url: null, content: null };

async function inlineThemes() {
  const link = document.querySelector("a[data-inline=themes]");
  if (!link || !roomForThemes.matches) return;
  if (themes.url !== link.href) {
    const response = await fetch(link.href).catch(() => null);
    if (!response?.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    themes = { url: link.href, content: page.getElementById("themes") };
  }
  if (themes.content && link.isConnected) link.parentNode.replaceWith(themes.content);
}

function enhance() {
  setRefining(isRefining());
  inlineThemes();
}

document.addEventListener("click", (event) => {
  if (event.target.closest(".refine")) {
    event.preventDefault();
    setRefining(!isRefining());
    if (isRefining()) document.getElementById("facets").focus({ preventScroll: true });
    else scrollTo(0, 0);
  }
  if (!event.target.closest(".switcher")) document.querySelector(".switcher")?.removeAttribute("open");
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, select, textarea");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    box.select();
    box.focus();
  }
});

document.addEventListener("change", (event) => event.target.closest("[data-live]")?.requestSubmit());

followInPlace(enhance);
suggestWhileTyping(box, visit);
sweepTimeline(visit);
enhance();

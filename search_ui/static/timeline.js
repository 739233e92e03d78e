// Dragging across the timeline selects all the bars between the two ends.
export function sweepTimeline(visit) {
  let bars = [], anchor = -1;

  const barAt = (event) => bars.indexOf(event.target.closest?.(".timeline svg a"));
  const address = (bar) => new URL(bar.getAttribute("href"), location);

  document.addEventListener("mousedown", (event) => {
    bars = [...document.querySelectorAll(".timeline svg a")];
    anchor = event.button === 0 ? barAt(event) : -1;
    if (anchor >= 0) event.preventDefault(); // or the browser would drag the link
  });

  document.addEventListener("mouseover", (event) => {
    const here = anchor < 0 ? -1 : barAt(event);
    if (here < 0) return;
    const [first, last] = [Math.min(anchor, here), Math.max(anchor, here)];
    bars.forEach((bar, place) => bar.classList.toggle("swept", first <= place && place <= last));
  });

  document.addEventListener("mouseup", () => {
    const swept = bars.filter((bar) => bar.classList.contains("swept"));
    swept.forEach((bar) => bar.classList.remove("swept"));
    anchor = -1;
    if (swept.length < 2) return; // one bar is an ordinary click
    const url = address(swept[0]);
    url.searchParams.set("to", address(swept.at(-1)).searchParams.get("to"));
    visit(url);
  });
}

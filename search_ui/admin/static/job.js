// Keeps a running job's progress up to date, and shows its result when it ends.
const PAUSE_MS = 700;
const element = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en");

function show(job) {
  // A screen reader announces every write, even of the same words.
  if (element("stage").textContent !== job.stage) element("stage").textContent = job.stage;
  if (job.total) {
    Object.assign(element("progress"), { max: job.total, value: job.done });
    element("count").textContent = `${figure(job.done)} of ${figure(job.total)}`;
  } else {
    element("progress").removeAttribute("value");
    element("count").textContent = job.done ? figure(job.done) : "";
  }
}

async function poll() {
  try {
    const answer = await fetch(location.pathname, { headers: { Accept: "application/json" } });
    element("offline").hidden = answer.status < 500;
    if (answer.status < 500) {
      const job = await answer.json();
      if (job.state !== "running") return location.replace(location.pathname);
      show(job);
    }
  } catch {
    element("offline").hidden = false;
  }
  setTimeout(poll, PAUSE_MS);
}

setTimeout(poll, PAUSE_MS);

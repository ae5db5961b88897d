// The tabs, the keyboard, and starting up.

const VIEWS = { practice: practiceView, mock: mockView, progress: progressView };
const TABS = document.querySelectorAll("[data-tab]");

// One view at a time, since drawing one may wait for its family to be unpacked.
let drawing = Promise.resolve();

function render() {
  savePlace();
  redraw();
}

function redraw() {
  loadProgress();
  // A second tap on the view that is leaving would skip a question.
  byId("view").inert = true;
  for (const tab of TABS) tab.setAttribute("aria-current", tab.dataset.tab === place.tab ? "page" : "false");
  drawing = drawing
    .then(() => VIEWS[place.tab]())
    .catch((error) => warn(`This view could not be shown: ${error.message}`));
}

// A second tab follows the same mock, or its stale copy would be handed in too when the time is up.
function followOtherTab({ key, newValue }) {
  if (key !== PLACE_KEY || !newValue) return;
  const { mock, seen } = JSON.parse(newValue);
  Object.assign(place, { mock, seen });
  if (place.tab === "mock") redraw();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog")) return;
  const view = byId("view");
  // Typing a number anywhere types it in the box.
  if (/^[\d.(-]$/.test(event.key)) return byId("answer")?.focus();
  const option = [...view.querySelectorAll("[name=option]")].find(({ value }) => value === event.key.toUpperCase());
  const entering = event.key === "Enter" && !event.target.closest("button, summary, a");
  // Enter at the top of a question goes to its answer box, and from there checks it.
  const box = entering && event.target.id !== "answer" && byId("answer");
  const control = event.key === "?" ? view.querySelector(".hint") : entering ? box || view.querySelector(".onward") : option;
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  control.click();
}

if ("DecompressionStream" in window) {
  for (const tab of TABS) tab.addEventListener("click", () => ((place.tab = tab.dataset.tab), render()));
  document.addEventListener("keydown", onKey);
  addEventListener("storage", followOtherTab);
  loadPlace();
  render();
  setInterval(tick, 1000);
} else {
  warn("This page needs a browser from mid-2023 or later.");
}

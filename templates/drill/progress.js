// Each trap's record, and moving it between devices.

const STATES = { missed: "Missed", due: "Due again", clear: "Avoided", unseen: "To come" };
const LARGEST_IMPORT = 50_000_000;
const trapsThatAre = (state) => [...TESTING.keys()].filter((id) => stateOf(id) === state);
const soonestFirst = (ids) => ids.sort((a, b) => standings.get(a).due - standings.get(b).due);

function dueIn(due) {
  const minutes = Math.ceil((due - Date.now()) / 60_000);
  if (minutes < 60) return `in ${counted(minutes, "minute")}`;
  return `in ${minutes < 22 * 60 ? counted(Math.round(minutes / 60), "hour") : counted(Math.round(minutes / 1440), "day")}`;
}

// A mark for every trap. Shape as well as colour tells the states apart.
function trapMap() {
  const groups = Object.keys(STATES).map((state) => [state, trapsThatAre(state)]);
  const dots = groups.flatMap(([state, ids]) => ids.map((id) => h(`span.dot.${state}`, { title: BANK.traps[id].title })));
  const legend = groups.map(([state, ids]) => h("li", {}, h(`span.dot.${state}`), h("b", {}, String(ids.length)), STATES[state].toLowerCase()));
  return h("section.card", {}, h("h2", {}, counted(dots.length, "trap")), h(dots.length > 150 ? ".dots.many" : ".dots", { "aria-hidden": "true" }, dots), h("ul.legend", {}, legend));
}

function trapRow(id) {
  const { title, mistake, remedy } = BANK.traps[id];
  const [standing, state] = [standings.get(id), stateOf(id)];
  const due = state === "clear" ? `due ${dueIn(standing.due)}` : state === "unseen" ? "to come" : "due now";
  const counts = standing && `Met ${standing.met} · fell for ${standing.fell} · ${due}`;
  return h(
    "details.trap-row",
    {},
    h("summary", {}, h(`span.dot.${state}`, { role: "img", "aria-label": STATES[state] }), h("span", {}, title, counts && h("small", {}, counts))),
    prose(mistake),
    prose(remedy),
    TESTING.has(id) && button("plain", "Drill this trap", () => startRound({ label: title, trap: id })),
  );
}

function trapList(title, ids, open = true) {
  // A closed list may hold hundreds of traps, so it is filled when it is opened.
  const fill = () => list.children.length === 1 && list.append(...ids.map(trapRow));
  const list = h("details.card", { open, ontoggle: fill }, h("summary", {}, `${title} (${ids.length})`));
  if (open) fill();
  return ids.length > 0 && list;
}

function progressView(message = "") {
  const byDue = (state) => soonestFirst(trapsThatAre(state));
  const status = h("p.note", { role: "status", tabindex: -1 }, message);
  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: () => importFile(picker.files[0]) });
  const erase = () => {
    setProgress(emptyLog());
    progressView("Your progress was erased.");
  };
  show(
    h("section.hero", {}, heading("Your progress"), h("p.lead", {}, `${counted(answersIn(progress), "answer")} marked.`)),
    areasCard(),
    trapMap(),
    trapList("Missed last time", byDue("missed")),
    trapList("Due again", byDue("due")),
    trapList("Avoided", byDue("clear"), false),
    trapList("Still to come", trapsThatAre("unseen"), false),
    h(
      "section.card",
      {},
      h("h2", {}, "Keep it safe"),
      h("p.soft", {}, "Your progress is stored in this browser and sent nowhere. Export it as a backup, or to carry on from another device or in the terminal."),
      h(
        ".actions",
        {},
        button("plain", "Export", exportFile),
        button("plain", "Import", () => picker.click()),
        button("quiet", "Erase", () => confirmFirst("Erase your progress?", "Only an exported file can bring it back.", "Erase it", erase)),
      ),
      picker,
      status,
    ),
  );
  if (message) status.focus();
}

function exportFile() {
  loadProgress();
  const href = URL.createObjectURL(new Blob([JSON.stringify(progress)], { type: "application/json" }));
  h("a", { href, download: "examsmith-progress.json" }).click();
}

async function importFile(file) {
  try {
    loadProgress();
    const before = answersIn(progress);
    importLog(parseLog(file.size > LARGEST_IMPORT ? "" : await file.text()));
    progressView(`${file.name} was merged into your progress: ${counted(answersIn(progress) - before, "new answer")}.`);
  } catch (error) {
    const cause = error instanceof DOMException ? "this browser has no room for it" : error.message;
    progressView(`${file.name} was not imported: ${cause}. Nothing has changed.`);
  }
}

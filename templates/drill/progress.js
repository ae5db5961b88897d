// Each trap's record, and moving it between devices.

const STATES = { missed: "Missed", due: "Due", clear: "Avoided", unseen: "To come" };
const LARGEST_IMPORT = 1_000_000;
const trapsIn = (state) => BANK.practised.filter((id) => stateOf(id) === state);

function dueIn(due) {
  const minutes = Math.ceil((due - Date.now()) / 60_000);
  if (minutes < 60) return `in ${counted(minutes, "minute")}`;
  return `in ${minutes < 22 * 60 ? counted(Math.round(minutes / 60), "hour") : counted(Math.round(minutes / 1440), "day")}`;
}

// A mark for every trap. Shape as well as colour tells the states apart.
function trapMap() {
  const groups = Object.keys(STATES).map((state) => [state, trapsIn(state)]);
  const dots = groups.flatMap(([state, ids]) => ids.map((id) => h(`span.dot.${state}`, { title: BANK.traps[id].title })));
  const legend = groups.map(([state, ids]) => h("li", {}, h(`span.dot.${state}`), h("b", {}, String(ids.length)), STATES[state].toLowerCase()));
  return h("section.card", {}, h("h2", {}, counted(dots.length, "trap")), h(".dots", { "aria-hidden": "true" }, dots), h("ul.legend", {}, legend));
}

function trapRow(id) {
  const { title, mistake, remedy } = BANK.traps[id];
  const [standing, state] = [standingOf(id), stateOf(id)];
  const due = state === "clear" ? `due ${dueIn(standing.due)}` : "due now";
  const counts = standing && `Met ${standing.met} · fell for ${standing.fell} · ${due}`;
  return h(
    "details.trap-row",
    {},
    h("summary", {}, h(`span.dot.${state}`, { role: "img", "aria-label": STATES[state] }), h("span", {}, title, counts && h("small", {}, counts))),
    prose(mistake),
    prose(remedy),
    BANK.practised.includes(id) && button("plain", "Drill this trap", () => startRound(id)),
  );
}

function trapList(title, ids, open = true) {
  return ids.length > 0 && h("details.card", { open }, h("summary", {}, `${title} (${ids.length})`), ids.map(trapRow));
}

function progressView(message = "") {
  const byDue = (state) => trapsIn(state).sort((a, b) => standingOf(a).due - standingOf(b).due);
  const status = h("p.note", { role: "status", tabindex: -1 }, message);
  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: () => importFile(picker.files[0]) });
  const erase = () => {
    changeProgress(() => (progress = noProgress()));
    progressView("Your progress was erased.");
  };
  show(
    h("section.hero", {}, heading("Your progress"), h("p.lead", {}, `${counted(progress.attempts, "answer")} marked.`)),
    trapMap(),
    trapList("Missed last time", byDue("missed")),
    trapList("Due again", byDue("due")),
    trapList("Avoided", byDue("clear"), false),
    trapList("Still to come", trapsIn("unseen"), false),
    h(
      "section.card",
      {},
      h("h2", {}, "Keep it safe"),
      h("p.soft", {}, "Your progress is stored in this browser and sent nowhere. Export it as a backup, or to carry on from another device."),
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
  const href = URL.createObjectURL(new Blob([JSON.stringify(progress, null, 1)], { type: "application/json" }));
  h("a", { href, download: "examsmith-progress.json" }).click();
}

async function importFile(file) {
  try {
    mergeProgress(parseProgress(file.size > LARGEST_IMPORT ? "" : await file.text()));
    progressView(`${file.name} was merged into your progress.`);
  } catch (error) {
    progressView(`${file.name} was not imported: ${error.message}. Nothing has changed.`);
  }
}

// "Where do I stand?": each area's weight, the share right lately, and what to drill next.

const areaScope = (area) => ({ label: area.title, families: Object.keys(area.parts) });
const canDrill = (area) => trapsIn(areaScope(area)).length > 0;
const advice = (text, area) => h("p.advice", {}, text, button("primary", area.title, () => startRound(areaScope(area))));

function areaRow(area, share, ...notes) {
  return h(
    "li.area",
    {},
    h(
      "div",
      {},
      h("b", {}, area.title),
      area.weight && h("small", {}, `${area.weight} of the exam`),
      h("progress", { value: share, "aria-hidden": "true" }),
      notes.map((note) => note && h("small", {}, note)),
    ),
    canDrill(area) && button("plain", "Drill", () => startRound(areaScope(area)), { "aria-label": `Drill ${area.title}` }),
  );
}

function standingRow({ area, right, answered }) {
  const traps = trapsIn(areaScope(area));
  const [missed] = soonestFirst(traps.filter((id) => stateOf(id) === "missed"));
  const unseen = traps.filter((id) => stateOf(id) === "unseen").length;
  const lately = answered ? `${percent(right, answered)} right lately (${right} of ${answered})` : "No answers yet";
  return areaRow(area, right / (answered || 1), lately, missed ? `Next: ${BANK.traps[missed].title}` : unseen && `${counted(unseen, "trap")} to come`);
}

function areasCard() {
  const rows = BANK.areas.map((area) => areaStanding(area, progress.answers));
  const [first] = least(rows.filter(({ area }) => canDrill(area)), ({ need }) => [-need]);
  return h(
    "section.card",
    {},
    h("h2", {}, "Where do I stand?"),
    first && rows.length > 1 && advice("Drill next: ", first.area),
    h("ul.areas", {}, rows.map(standingRow)),
    h("p.soft.small", {}, `Lately is your last ${SCHEDULE.lately} answers in each, and right is without a hint. This is no forecast of an exam result.`),
  );
}

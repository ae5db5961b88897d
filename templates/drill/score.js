// A mock that has been handed in: its score, by question and by area, and its review.

async function scoreView() {
  const { questions, timedOut } = place.mock;
  const results = await Promise.all(
    questions.map(async ({ id, typed }, index) => {
      const problem = await problemOf(id);
      const result = outcome(problem.parts[0], typed);
      return { problem, verdict: result.verdict, number: index + 1, review: reviewOf(problem, index + 1, typed, result) };
    }),
  );
  const right = results.filter(({ verdict }) => verdict === "right");
  const missed = results.filter((result) => !right.includes(result));
  const section = (title, some) => some.length > 0 && [h("h2", {}, `${title} (${some.length})`), ...some.map(({ review }) => review)];
  show(
    timedOut && h("p.note", { role: "status" }, "Time ran out, so your paper was handed in as it stood."),
    h(
      "section.hero",
      {},
      h("p.eyebrow", {}, "Your score"),
      heading(`${right.length} of ${results.length} (${percent(right.length, results.length)})`),
      outcomeLegend(results),
      h("nav.jumps", { "aria-label": "Review a question" }, results.map(reviewButton)),
      h("p.soft.small", {}, "Choose a number for its solution."),
      missed.some(({ verdict }) => verdict === "trap") && h(".actions", {}, button("primary.large", "Practise the traps", () => startRound({}))),
    ),
    areaScores(results),
    section("To review", missed),
    section("Right", right),
    button("plain.large", "New mock", () => ((place.mock = null), render())),
  );
}

function reviewOf({ title, statement, solution, parts: [part] }, number, typed, result) {
  const line = h("span", {}, `${number}. ${title}`, result.verdict !== "right" && h("small", {}, outcomeTitle(result)));
  return h("details.card.done", {}, h("summary", {}, badge(result.verdict), line), prose(statement), markedPart({ ...part, step: solution }, typed));
}

function reviewButton({ number, verdict, review }) {
  const [sign, name] = OUTCOMES[verdict];
  const open = () => {
    review.open = true;
    review.firstChild.focus({ preventScroll: true });
    review.scrollIntoView();
  };
  return button(`jump.scored.${verdict}`, [String(number), h("small", {}, sign)], open, { "aria-label": `Question ${number}: ${name}` });
}

// A question left blank is a lost mark here, though it is no answer in the log.
function areaScores(results) {
  const rows = BANK.areas.flatMap((area) => {
    const own = results.filter(({ problem }) => area.parts[problem.family]?.includes(problem.parts[0].name));
    return own.length ? [{ area, right: own.filter(({ verdict }) => verdict === "right").length, asked: own.length }] : [];
  });
  const [worst] = least(rows.filter(({ area, right, asked }) => right < asked && canDrill(area)), ({ area, right, asked }) => [right - asked, -area.share]);
  return (
    rows.length > 1 &&
    h(
      "section.card",
      {},
      h("h2", {}, "By area"),
      worst && advice("Most marks lost. Drill next: ", worst.area),
      h("ul.areas", {}, rows.map(({ area, right, asked }) => areaRow(area, right / asked, `${right} of ${asked} right`))),
    )
  );
}

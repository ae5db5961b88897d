// Rounds of practice: a part at a time, each marked at once.

const ROUND_LENGTH = 5;

function practiceView() {
  const { round } = place;
  if (!round) return homeView();
  return round.over ? summaryView() : questionView(round.questions[round.questions.length - 1]);
}

function startRound(scope) {
  place.round = { scope, questions: [], over: false };
  place.tab = "practice";
  nextQuestion();
}

function nextQuestion() {
  const { round } = place;
  if (round.questions.length >= ROUND_LENGTH) return endRound();
  loadProgress();
  const id = choosePractice(round.questions.map((question) => question.id), round.scope);
  round.questions.push({ id, key: newKey(), asked: Date.now(), repeated: id in place.seen, answers: [], hinted: false });
  noteSeen([id]);
  render();
}

function endRound() {
  const answered = place.round.questions.some(({ answers }) => answers.length);
  place.round = answered ? { ...place.round, over: true } : null;
  render();
}

async function questionView(question) {
  const { scope, questions } = place.round;
  const number = questions.length;
  const problem = await problemOf(question.id);
  const work = h(".work");

  function finishedPart(typed, index, open) {
    const part = problem.parts[index];
    const line = h("summary", {}, badge(outcome(part, typed).verdict), h("b", {}, partLabel(index)), h("small.key-label", {}, "Answer"), prose(part.answer));
    return h("details.card.done", { open }, line, markedPart(part, typed));
  }

  // It gives away the parts that are left, so they are skipped.
  function reveal() {
    question.answers = problem.parts.map((_, index) => question.answers[index] ?? null);
    savePlace();
    draw(false, true);
    work.querySelector(".solution summary").focus();
  }

  // After a miss the student reads why, and goes on when ready.
  function draw(pausing, revealed = false) {
    const { answers } = question;
    const finished = answers.length === problem.parts.length;
    const onward = finished
      ? button("primary.onward", number < ROUND_LENGTH ? "Next question" : "Finish the round", nextQuestion)
      : button("primary.onward", `On to part ${partLabel(answers.length)}`, () => (draw(false), focusWork()));
    work.replaceChildren(
      ...answers.map((typed, index) => finishedPart(typed, index, pausing && index === answers.length - 1)),
      finished || pausing ? onward : openPart(problem, question, settle),
      finished ? solutionOf(problem, revealed) : pausing ? button("quiet.reveal", "Skip the rest and see the whole solution", reveal) : "",
    );
  }

  function focusWork() {
    const target = work.querySelector("[open] .feedback, input, .onward");
    target.focus({ preventScroll: true });
    (target.closest(".card") ?? target).scrollIntoView({ block: "nearest" });
  }

  function settle(part, typed) {
    const result = outcome(part, typed);
    if (typed !== null) addAnswers([logEntry(question, question.answers.length, problem, part, typed, Date.now())]);
    question.answers.push(typed);
    question.hinted = false;
    savePlace();
    draw(result.verdict !== "right");
    focusWork();
    if (result.verdict === "right") announce(`Part ${partLabel(question.answers.length - 1)} is right.`);
  }

  draw(false);
  const topic = new Map(BANK.topics).get(problem.topic) + (question.repeated ? " · You have met this problem before" : "");
  const label = `Question ${number} of ${ROUND_LENGTH}`;
  show(
    h(".bar", {}, h("span", {}, label), h("progress", { value: number - 1, max: ROUND_LENGTH, "aria-hidden": "true" }), button("quiet", "End round", endRound)),
    scope.label && h("p.scope", {}, "Only: ", h("b", {}, scope.label)),
    h(".question", {}, statementCard([h("p.eyebrow", {}, topic), heading(problem.title)], problem.statement, tableButtons(problem.tables)), work),
  );
}

function openPart(problem, question, settle) {
  const index = question.answers.length;
  const part = problem.parts[index];
  const note = h(".note", { id: "note", role: "status" });
  const showHint = () => {
    question.hinted = true;
    savePlace();
    note.replaceChildren(prose(part.hint));
  };
  const check = () => {
    const typed = entered(card);
    const { verdict, message } = mark(part, typed);
    if (!typed) note.replaceChildren(part.options.length ? "Choose an option first." : "Type an answer first.");
    else if (verdict in part.again) note.replaceChildren(`${message} This try is not counted.`);
    else return settle(part, typed);
    card.querySelector("input").focus();
  };
  const card = h(
    "section.card.part",
    {},
    h("h2.eyebrow", {}, problem.parts.length > 1 ? `Part ${partLabel(index)} · ${index + 1} of ${problem.parts.length}` : "Question"),
    prose(part.prompt, { id: "prompt" }),
    part.options.length ? optionList(part, null, () => {}) : answerBox(part),
    note,
    h(".actions", {}, button("primary.onward", "Check", check), part.hint && button("plain.hint", "Hint", showHint), button("quiet", "Skip", () => settle(part, null))),
    !part.options.length && h("p.soft.small", {}, BANK.precision),
  );
  return card;
}

async function summaryView() {
  const { scope, questions } = place.round;
  const results = [];
  for (const { id, answers } of questions) {
    const { parts } = await problemOf(id);
    results.push(...answers.map((typed, i) => ({ ...outcome(parts[i], typed), tested: typed === null ? [] : parts[i].tested })));
  }
  const right = results.filter((result) => result.verdict === "right");
  const fallen = distinct(results.flatMap(({ traps }) => traps), "id");
  const avoided = [...new Set(right.flatMap(({ tested }) => tested))].filter((id) => !fallen.includes(id));
  const same = [scope.label ? "More of the same" : "Another round", () => startRound(scope)];
  const mixed = scope.label && ["A mixed round", () => startRound({})];
  // An area takes many rounds, but one is enough for a single trap.
  const [first, second] = scope.trap ? [mixed, same] : [same, mixed];
  const goHome = () => ((place.round = null), render());
  show(
    h(
      "section.hero",
      {},
      h("p.eyebrow", {}, "Round over"),
      heading(`${right.length} of ${counted(results.length, "part")} right`),
      outcomeLegend(results),
      scope.label && h("p.scope", {}, "Only: ", h("b", {}, scope.label)),
      h(".actions", {}, button("primary.large.onward", ...first), second && button("plain.large", ...second), button("plain.large", "Done", goHome)),
    ),
    trapList("Traps that you fell for", fallen),
    trapList("Traps that you avoided", avoided),
  );
}

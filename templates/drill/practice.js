// Rounds of practice: a part at a time, each marked at once.

const ROUND_LENGTH = 5;

function practiceView() {
  const { round } = place;
  if (!round) return homeView();
  return round.over ? summaryView() : questionView(round.questions[round.questions.length - 1]);
}

function homeView() {
  const states = BANK.practised.map((id) => stateOf(id));
  const waiting = states.filter((state) => state === "missed" || state === "due").length;
  const lead = waiting
    ? `${counted(waiting, "trap")} to face again, with new numbers. They come first.`
    : "Each question knows the wrong answers that its traps give. Fall for one and it is named at once, then it comes back with new numbers until it is gone.";
  show(
    h(
      "section.hero",
      {},
      heading(progress.attempts ? "Pick up where you left off" : "Meet the traps before the exam does"),
      h("p.lead", {}, lead),
      button("primary.large", `Practise ${ROUND_LENGTH} questions`, () => startRound()),
    ),
    topicPicker(),
    trapMap(),
  );
}

function topicPicker() {
  const toggle = (topic) => (event) => {
    place.topics = event.target.checked ? [...place.topics, topic] : place.topics.filter((other) => other !== topic);
    savePlace();
  };
  const chips = BANK.topics.map(([topic, name]) =>
    h("label.chip", {}, h("input", { type: "checkbox", checked: place.topics.includes(topic), onchange: toggle(topic) }), name),
  );
  return (
    chips.length > 1 &&
    h("fieldset.card", {}, h("legend", {}, "Topics"), h("p.soft", {}, "Tick none to mix them all."), h(".chips", {}, chips))
  );
}

function startRound(trap = null) {
  place.round = { trap, questions: [], over: false };
  place.tab = "practice";
  nextQuestion();
}

function nextQuestion() {
  const { round } = place;
  if (round.questions.length >= ROUND_LENGTH) return endRound();
  loadProgress();
  const { id } = choosePractice(round.questions.map((question) => question.id), round.trap);
  round.questions.push({ id, answers: [], hinted: false });
  render();
}

function endRound() {
  const answered = place.round.questions.some(({ answers }) => answers.length);
  place.round = answered ? { ...place.round, over: true } : null;
  render();
}

async function questionView(question) {
  const problem = await problemOf(question.id);
  const number = place.round.questions.length;
  const work = h(".work");

  function finishedPart(typed, index, open) {
    const part = problem.parts[index];
    const line = h("summary", {}, badge(outcome(part, typed).verdict), h("b", {}, partLabel(index)), h("small.key-label", {}, "Answer"), prose(part.answer));
    return h("details.card.done", { open }, line, prose(part.prompt), feedback(part, typed));
  }

  // After a miss the student reads why, and goes on when ready.
  function draw(pausing) {
    const { answers } = question;
    const finished = answers.length === problem.parts.length;
    const onward = finished
      ? button("primary.onward", number < ROUND_LENGTH ? "Next question" : "Finish the round", nextQuestion)
      : button("primary.onward", `On to part ${partLabel(answers.length)}`, () => (draw(false), focusWork()));
    work.replaceChildren(
      ...answers.map((typed, index) => finishedPart(typed, index, pausing && index === answers.length - 1)),
      finished || pausing ? onward : openPart(problem, question, settle),
      ...(finished ? [solutionOf(problem)] : []),
    );
  }

  function focusWork() {
    const target = work.querySelector("[open] .feedback, input, .onward");
    target.focus({ preventScroll: true });
    (target.closest(".card") ?? target).scrollIntoView({ block: "nearest" });
  }

  function settle(part, typed) {
    const result = outcome(part, typed);
    if (typed !== null) record(question.id, part, result, question.hinted);
    question.answers.push(typed);
    question.hinted = false;
    savePlace();
    draw(result.verdict !== "right");
    focusWork();
    if (result.verdict === "right") announce(`Part ${partLabel(question.answers.length - 1)} is right.`);
  }

  draw(false);
  const label = `Question ${number} of ${ROUND_LENGTH}`;
  show(
    h(".bar", {}, h("span", {}, label), h("progress", { value: number - 1, max: ROUND_LENGTH, "aria-hidden": "true" }), button("quiet", "End round", endRound)),
    h(".question", {}, statementCard(problem, heading(problem.title)), work),
  );
}

function openPart(problem, question, settle) {
  const index = question.answers.length;
  const part = problem.parts[index];
  const note = h(".note", { id: "note", role: "status" });
  const showHint = () => {
    question.hinted ||= Boolean(part.hint);
    savePlace();
    note.replaceChildren(part.hint ? prose(part.hint) : "This part has no hint.");
  };
  const check = () => {
    const typed = card.querySelector("#answer, :checked")?.value ?? "";
    const { verdict } = mark(part, typed);
    if (!typed.trim()) note.replaceChildren(part.options.length ? "Choose an option first." : "Type an answer first.");
    else if (verdict in part.again) note.replaceChildren(`${part.again[verdict]} This try is not counted.`);
    else return settle(part, typed.trim());
    card.querySelector("input").focus();
  };
  const card = h(
    "section.card.part",
    {},
    h("h2.eyebrow", {}, problem.parts.length > 1 ? `Part ${partLabel(index)} · ${index + 1} of ${problem.parts.length}` : "Question"),
    prose(part.prompt, { id: "prompt" }),
    part.options.length ? optionList(part, null, () => {}) : answerBox(part),
    note,
    h(".actions", {}, button("primary.onward", "Check", check), button("plain.hint", "Hint", showHint), button("quiet", "Skip", () => settle(part, null))),
    !part.options.length && h("p.soft.small", {}, BANK.precision),
  );
  return card;
}

async function summaryView() {
  const results = [];
  for (const { id, answers } of place.round.questions) {
    const { parts } = await problemOf(id);
    results.push(...answers.map((typed, i) => ({ ...outcome(parts[i], typed), tested: typed === null ? [] : parts[i].tested })));
  }
  const right = results.filter((result) => result.verdict === "right");
  const fallen = distinct(results.flatMap(({ traps }) => traps), "id");
  const avoided = [...new Set(right.flatMap(({ tested }) => tested))].filter((id) => !fallen.includes(id));
  const goHome = () => ((place.round = null), render());
  show(
    h(
      "section.hero",
      {},
      h("p.eyebrow", {}, "Round over"),
      heading(`${right.length} of ${counted(results.length, "part")} right`),
      h(".badges", {}, results.map((result) => badge(result.verdict))),
      h(".actions", {}, button("primary.large.onward", "Another round", () => startRound(place.round.trap)), button("plain.large", "Done", goHome)),
    ),
    trapList("Traps that you fell for", fallen),
    trapList("Traps that you avoided", avoided),
  );
}

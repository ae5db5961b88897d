// The timed mock: five options a question, and no feedback until it is handed in.

const MOCK_LENGTHS = [5, 10, 20, 35];

function mockView() {
  if (!place.mock) return mockSetupView();
  return place.mock.over ? mockResultView() : mockQuestionView();
}

function mockSetupView() {
  const lengths = MOCK_LENGTHS.map((count) =>
    h(
      "label.chip",
      {},
      h("input", { type: "radio", name: "length", value: count, checked: count === 10 }),
      `${count} questions, ${count * BANK.minutesEach} min`,
    ),
  );
  const start = () => {
    const questions = chooseMock(Number(document.querySelector("[name=length]:checked").value));
    if (!questions.length) return openDialog("No mock here", h("p", {}, "These topics have no five-option questions."), [["primary", "Close"]]);
    const deadline = Date.now() + questions.length * BANK.minutesEach * 60_000;
    place.mock = { questions: questions.map(({ id }) => ({ id, typed: null })), current: 0, deadline, over: false };
    render();
  };
  show(
    h(
      "section.hero",
      {},
      heading("Sit a mock exam"),
      h("p.lead", {}, "Five options a question, against the clock, with no feedback until you hand it in. Then see your score and the trap behind each miss."),
    ),
    h("fieldset.card", {}, h("legend", {}, "Length"), h(".chips", {}, lengths)),
    topicPicker(),
    button("primary.large", "Start the clock", start),
  );
}

async function mockQuestionView() {
  const { questions, current } = place.mock;
  const question = questions[current];
  const problem = await problemOf(question.id);
  const goTo = (index) => () => ((place.mock.current = index), render());
  const jumps = () =>
    questions.map(({ typed }, index) =>
      button(typed ? "jump.answered" : "jump", String(index + 1), goTo(index), {
        "aria-label": `Question ${index + 1}, ${typed ? "answered" : "not answered"}`,
        "aria-current": index === current && "step",
      }),
    );
  const navigator = h("nav.jumps", { "aria-label": "Questions" }, jumps());
  const choose = (label) => {
    question.typed = label;
    savePlace();
    navigator.replaceChildren(...jumps());
  };
  const askToHandIn = () => {
    const blank = questions.filter(({ typed }) => !typed).length;
    confirmFirst("Hand it in?", blank ? `You have not answered ${counted(blank, "question")}.` : "You have answered every question.", "Hand in", handIn);
  };
  const last = current === questions.length - 1;
  const part = h(
    "section.card.part",
    {},
    prose(problem.parts[0].prompt, { id: "prompt" }),
    optionList(problem.parts[0], question.typed, choose),
    h(
      ".actions",
      {},
      button("primary.onward", last ? "Finish" : "Next", last ? askToHandIn : goTo(current + 1)),
      current > 0 && button("plain", "Back", goTo(current - 1)),
    ),
  );
  show(
    h(".bar.pinned", {}, h("span", { id: "clock", role: "timer" }), button("quiet", "Hand in", askToHandIn)),
    h(".question", {}, statementCard(problem, heading(`Question ${current + 1} of ${questions.length}`)), h(".work", {}, part, navigator)),
  );
  tick();
}

// The deadline is a time of day, so the clock runs on while the page is closed.
function tick() {
  const { mock } = place;
  if (!mock || mock.over || document.hidden) return;
  const seconds = Math.ceil((mock.deadline - Date.now()) / 1000);
  if (seconds <= 0) return announce("Time is up."), handIn();
  if (seconds === 300 || seconds === 60) announce(`${counted(seconds / 60, "minute")} left.`);
  const clock = byId("clock");
  clock?.replaceChildren(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`);
  clock?.classList.toggle("short", seconds <= 300);
}

async function handIn() {
  const { mock } = place;
  mock.over = true;
  document.querySelector("dialog")?.close();
  const problems = await Promise.all(mock.questions.map(({ id }) => problemOf(id)));
  mock.questions.forEach(({ id, typed }, i) => typed && record(id, problems[i].parts[0], mark(problems[i].parts[0], typed), false));
  place.tab = "mock";
  render();
}

async function mockResultView() {
  const { questions } = place.mock;
  const problems = await Promise.all(questions.map(({ id }) => problemOf(id)));
  const verdicts = questions.map(({ typed }, i) => outcome(problems[i].parts[0], typed).verdict);
  const score = verdicts.filter((name) => name === "right").length;
  const reviews = problems.map((problem, i) =>
    h(
      "details.card.done",
      { open: verdicts[i] !== "right" },
      h("summary", {}, badge(verdicts[i]), h("b", {}, `${i + 1}.`), problem.title),
      prose(problem.statement),
      prose(problem.parts[0].prompt),
      feedback({ ...problem.parts[0], step: problem.solution }, questions[i].typed),
    ),
  );
  show(
    h(
      "section.hero",
      {},
      h("p.eyebrow", {}, "Your score"),
      heading(`${score} of ${questions.length} (${Math.round((100 * score) / questions.length)}%)`),
      h(".badges", {}, verdicts.map(badge)),
      h(
        ".actions",
        {},
        verdicts.includes("trap") && button("primary.large", "Practise the traps", () => startRound()),
        button("plain.large", "New mock", () => ((place.mock = null), render())),
      ),
    ),
    h("h2", {}, "Review"),
    reviews,
  );
}

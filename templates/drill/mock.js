// The timed mock: a planned paper of five-option questions, with no feedback until it is handed in.

const SHORT_MOCKS = [5, 10, 20];
const WHOLE_MOCK = BANK.papers[0]?.length ?? 0;
const minutesFor = (count) => Math.round(count * BANK.mock.minutesEach);

function mockView() {
  if (!place.mock) return mockSetupView();
  return place.mock.over ? scoreView() : mockQuestionView();
}

// The least recently seen paper. A short mock is a stretch of one, from the last, so that the first stay whole.
function nextPaper(count) {
  const stretches = BANK.papers.flatMap((paper) =>
    Array.from({ length: Math.floor(paper.length / count) }, (_, i) => paper.slice(i * count, (i + 1) * count)),
  );
  const freshest = least(stretches, (ids) => [Math.max(...ids.map((id) => place.seen[id] ?? 0))]);
  return freshest.at(count < WHOLE_MOCK ? -1 : 0);
}

function startMock(count) {
  const [ids, asked] = [nextPaper(count), Date.now()];
  noteSeen(ids);
  const questions = ids.map((id) => ({ id, typed: null }));
  place.mock = { key: newKey(), asked, deadline: asked + minutesFor(count) * 60_000, questions, current: 0, over: false };
  render();
}

function mockSetupView() {
  const { mock, papers } = BANK;
  if (!WHOLE_MOCK) return show(h("section.hero", {}, heading("No mock here"), h("p.lead", {}, "This page holds problems for practice only.")));
  const lengths = [WHOLE_MOCK, ...SHORT_MOCKS.filter((count) => count < WHOLE_MOCK).reverse()].map((count) =>
    h("label.chip", {}, h("input", { type: "radio", name: "length", value: count, checked: count === WHOLE_MOCK }), `${counted(count, "question")}, ${minutesFor(count)} min`),
  );
  const unseen = papers.filter((ids) => ids.every((id) => !(id in place.seen))).length;
  const stock = `This page holds ${counted(papers.length, "paper")}. ${unseen ? `Not yet opened: ${unseen}.` : "None is unopened, so questions may repeat."}`;
  show(
    h(
      "section.hero",
      {},
      heading(mock.title),
      h("p.lead", {}, "Five options a question, against the clock, with no feedback until you hand it in. Then see your score and the trap behind each miss."),
    ),
    h("fieldset.card", {}, h("legend", {}, "Length"), h("p.soft", {}, stock, lengths.length > 1 && " A shorter mock is a part of one."), h(".chips", {}, lengths)),
    button("primary.large", "Start the clock", () => startMock(Number(document.querySelector("[name=length]:checked").value))),
  );
}

async function mockQuestionView() {
  const { questions, current } = place.mock;
  const question = questions[current];
  const problem = await problemOf(question.id);
  const goTo = (index) => () => ((place.mock.current = index), render());
  const jumps = () =>
    questions.map(({ typed, flagged }, index) =>
      button(`jump${typed ? ".answered" : ""}${flagged ? ".flagged" : ""}`, String(index + 1), goTo(index), {
        "aria-label": `Question ${index + 1}, ${typed ? "answered" : "not answered"}${flagged ? ", flagged" : ""}`,
        "aria-current": index === current && "step",
      }),
    );
  const navigator = h("nav.jumps", { "aria-label": "Questions" }, jumps());
  const change = (fields) => {
    if (Date.now() >= place.mock.deadline) return tick();
    Object.assign(question, fields);
    savePlace();
    navigator.replaceChildren(...jumps());
  };
  const askToHandIn = () => {
    const blank = questions.filter(({ typed }) => !typed).length;
    const flagged = questions.filter(({ flagged }) => flagged).length;
    const left = blank ? `You have not answered ${counted(blank, "question")}.` : "You have answered every question.";
    confirmFirst("Hand it in?", flagged ? `${left} You have flagged ${flagged}.` : left, "Hand in", handIn);
  };
  const flag = h("input", { type: "checkbox", checked: question.flagged, onchange: () => change({ flagged: flag.checked }) });
  const last = current === questions.length - 1;
  const part = h(
    "section.card.part",
    {},
    prose(problem.parts[0].prompt, { id: "prompt" }),
    optionList(problem.parts[0], question.typed, (typed) => change({ typed: typed || null })),
    h(
      ".actions",
      {},
      button("primary.onward", last ? "Finish" : "Next", last ? askToHandIn : goTo(current + 1)),
      current > 0 && button("plain", "Back", goTo(current - 1)),
      h("label.chip.flag", {}, flag, "Flag"),
    ),
  );
  // No topic, no title, and the same tables throughout: any of them would name the method.
  const statement = statementCard([heading(`Question ${current + 1} of ${questions.length}`)], problem.statement);
  show(
    h(".bar.pinned", {}, h("span", { id: "clock", role: "timer" }), button("quiet", "Hand in", askToHandIn)),
    h(".question", {}, statement, h(".work", {}, part, tableButtons(BANK.mock.tables), navigator)),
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
  const at = Math.min(Date.now(), mock.deadline);
  document.querySelector("dialog")?.close();
  const problems = await Promise.all(mock.questions.map(({ id }) => problemOf(id)));
  if (mock.over) return;
  addAnswers(mock.questions.flatMap(({ typed }, i) => (typed ? [logEntry(mock, i, problems[i], problems[i].parts[0], typed, at)] : [])));
  Object.assign(place, { tab: "mock", mock: Object.assign(mock, { over: true, timedOut: at === mock.deadline }) });
  render();
}

// The first screen: what is waiting, and the topics to practise.

function tickedScope() {
  const titles = BANK.topics.filter(([topic]) => place.topics.includes(topic)).map(([, title]) => title);
  const families = BANK.families.filter(({ topic }) => place.topics.includes(topic)).map(({ name }) => name);
  return titles.length ? { label: titles.join(", "), families } : {};
}

function homeLead() {
  const waiting = (scope) => trapsIn(scope).filter((id) => ["missed", "due"].includes(stateOf(id))).length;
  const [within, all] = [waiting(tickedScope()), waiting({})];
  if (!all) return "Each question knows the wrong answers that its traps give. Fall for one and it is named at once, then it comes back with new numbers until it is gone.";
  const first = within ? `${counted(within, "trap")} to face again, with new numbers. They come first. ` : "";
  return first + (all > within ? `The ticked topics leave out ${counted(all - within, "trap")} that you should face again.` : "");
}

function homeView() {
  show(
    h(
      "section.hero",
      {},
      heading(answersIn(progress) ? "Pick up where you left off" : "Meet the traps before the exam does"),
      h("p.lead", { id: "lead" }, homeLead()),
      button("primary.large", `Practise ${ROUND_LENGTH} questions`, () => startRound(tickedScope())),
    ),
    topicPicker(),
    trapMap(),
  );
}

function topicPicker() {
  const toggle = (topic) => (event) => {
    place.topics = event.target.checked ? [...place.topics, topic] : place.topics.filter((other) => other !== topic);
    savePlace();
    byId("lead").textContent = homeLead();
  };
  const chips = BANK.topics.map(([topic, name]) =>
    h("label.chip", {}, h("input", { type: "checkbox", checked: place.topics.includes(topic), onchange: toggle(topic) }), name),
  );
  return (
    chips.length > 1 &&
    h("fieldset.card", {}, h("legend", {}, "Topics"), h("p.soft", {}, "Tick none to mix them all."), h(".chips", {}, chips))
  );
}

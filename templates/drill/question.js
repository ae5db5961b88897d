// The pieces of a question that practice and the mock share.

const OUTCOMES = {
  right: ["✓", "Right"],
  trap: ["!", "A trap"],
  wrong: ["✕", "Not right"],
  skipped: ["–", "Not answered"],
};

// `typed` is null for a part that was skipped.
const outcome = (part, typed) => (typed === null ? verdict("skipped") : mark(part, typed));
const badge = (name) => h(`span.badge.${name}`, { role: "img", "aria-label": OUTCOMES[name][1] }, OUTCOMES[name][0]);
const distinct = (traps, field) => [...new Set(traps.map((trap) => trap[field]))];

function statementCard(problem, title) {
  const showTable = () => openDialog("Standard normal table", prose(BANK.zTable, { tabindex: 0 }), [["primary", "Close"]]);
  return h(
    "section.card.statement",
    {},
    h("p.eyebrow", {}, new Map(BANK.topics).get(problem.family.topic)),
    title,
    prose(problem.statement),
    problem.needsTable && button("plain", "Normal table", showTable),
  );
}

function optionList(part, chosen, onchoose) {
  const options = part.options.map(({ label, html }) =>
    h(
      "label.option",
      {},
      h("input", { type: "radio", name: "option", value: label, checked: label === chosen, onchange: () => onchoose(label) }),
      h("span.letter", {}, label),
      prose(html),
    ),
  );
  return h(".options", { role: "radiogroup", "aria-labelledby": "prompt" }, options);
}

// What the student gave, what it came from, and the step that puts it right.
function feedback(part, typed) {
  const result = outcome(part, typed);
  const option = part.options.find(({ label }) => label === typed);
  const titles = distinct(result.traps, "id").map((id) => BANK.traps[id].title);
  const row = (name, value) => h(".row", {}, h("dt", {}, name), h("dd", {}, value));
  return h(
    `.feedback.${result.verdict}`,
    { tabindex: -1 },
    h("h2", {}, titles.length ? `Trap: ${titles.join("; ")}` : OUTCOMES[result.verdict][1]),
    distinct(result.traps, "message").map((message) => prose(message)),
    result.verdict === "wrong" && h("p", {}, BANK.wrong),
    distinct(result.traps, "id").map((id) => prose(BANK.traps[id].remedy)),
    h(
      "dl",
      {},
      typed !== null && row("You gave", option ? [h("b", {}, `${typed}.`), prose(option.html)] : typed),
      row("Answer", prose(part.answer)),
    ),
    part.step && h(".step", {}, prose(part.step)),
  );
}

const solutionOf = (problem) => h("details.card", {}, h("summary", {}, "Worked solution"), prose(problem.solution));

// Phones' number pads lack these.
const KEYS = [["−", "minus"], ["+", "plus"], ["/", "divided by"], ["√", "square root"], ["(", "open bracket"], [")", "close bracket"], [",", "comma"]];

function answerBox(part) {
  const preview = h("output.preview", { for: "answer", "aria-live": "off" });
  const showValue = () => {
    const [first] = part.kind === "number" ? readNumber(input.value) : [];
    preview.textContent = first && !first.bare ? `= ${Number(first.value.toPrecision(7))}` : "";
  };
  const input = h("input", {
    id: "answer",
    type: "text",
    inputmode: "decimal",
    enterkeyhint: "go",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: RULES.maxLength,
    placeholder: part.kind === "vector" ? "(x, y, …)" : "Your answer",
    "aria-labelledby": "prompt",
    "aria-describedby": "note",
    oninput: showValue,
  });
  const keys = KEYS.map(([symbol, name]) => {
    const insert = () => {
      input.setRangeText(symbol === "," ? ", " : symbol, input.selectionStart, input.selectionEnd, "end");
      input.focus();
      showValue();
    };
    // Keeping the focus in the box keeps the phone's keyboard open.
    return button("key", symbol, insert, { "aria-label": name, tabindex: -1, onmousedown: (event) => event.preventDefault() });
  });
  return h(".entry", {}, h(".box", {}, input, preview), h(".keys", {}, keys));
}

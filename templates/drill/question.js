// The pieces of a question that practice and the mock share.

const OUTCOMES = {
  right: ["✓", "Right"],
  trap: ["!", "Fell for a trap"],
  wrong: ["✕", "Not right"],
  skipped: ["–", "Not answered"],
};

// `typed` is null for a part that was skipped.
const outcome = (part, typed) => (typed === null ? verdict("skipped") : mark(part, typed));
const badge = (name) => h(`span.badge.${name}`, { role: "img", "aria-label": OUTCOMES[name][1] }, OUTCOMES[name][0]);
const distinct = (traps, field) => [...new Set(traps.map((trap) => trap[field]))];
const outcomeTitle = ({ verdict, traps }) =>
  traps.length ? `Trap: ${distinct(traps, "id").map((id) => BANK.traps[id].title).join("; ")}` : OUTCOMES[verdict][1];

function outcomeLegend(results) {
  const entries = Object.entries(OUTCOMES).map(([name, [, label]]) => {
    const count = results.filter(({ verdict }) => verdict === name).length;
    return count > 0 && h("li", {}, badge(name), `${label}:`, h("b", {}, String(count)));
  });
  return h("ul.legend.outcomes", {}, entries);
}

function showTable({ title, note, header, rows }) {
  const line = ([label, ...cells], tag) => h("tr", {}, h("th", {}, label), cells.map((cell) => h(tag, {}, cell)));
  const table = h("table", {}, h("thead", {}, line(header, "th")), h("tbody", {}, rows.map((row) => line(row, "td"))));
  const entries = h(".prose.entries", { tabindex: 0, role: "region", "aria-label": title }, table);
  const body = h("div", {}, prose(note), entries);
  openDialog(title, body, [["primary", "Close"]]);
  body.classList.toggle("scrolls", entries.scrollWidth > entries.clientWidth + 1);
}

function tableButtons(names) {
  const opener = (name) => button("plain", BANK.tables[name].label, () => showTable(BANK.tables[name]));
  return names.length > 0 && h(".actions.tables", {}, names.map(opener));
}

const statementCard = (headings, statement, after) => h("section.card.statement", {}, headings, prose(statement), after);

// What has been typed or ticked, as "A, C".
const entered = (within) => [...within.querySelectorAll("#answer, :checked")].map(({ value }) => value.trim()).join(", ");

function optionList(part, typed, onchoose) {
  const [type, role] = part.selectAll ? ["checkbox", "group"] : ["radio", "radiogroup"];
  const options = part.options.map(({ label, html }) =>
    h("label.option", {}, h("input", { type, name: "option", value: label, checked: isChosen(label, typed) }), h("span.letter", {}, label), prose(html)),
  );
  const list = h(".options", { role, "aria-labelledby": "prompt", onchange: () => onchoose(entered(list)) }, options);
  return list;
}

const isChosen = (label, typed) => Boolean(typed?.split(", ").includes(label));

// A part that is done, with every option, since its solution refers to them.
function markedPart(part, typed) {
  const options = part.options.map(({ label, html, correct }) =>
    h(`li.option${correct ? ".right" : isChosen(label, typed) ? ".wrong" : ""}`, {}, h("span.letter", {}, label), prose(html)),
  );
  return [prose(part.prompt), options.length > 0 && h("ul.options.marked", {}, options), feedback(part, typed)];
}

// What the student gave, what it came from, and the step that puts it right.
function feedback(part, typed) {
  const result = outcome(part, typed);
  const row = (name, value) => h(".row", {}, h("dt", {}, name), h("dd", {}, value));
  return h(
    `.feedback.${result.verdict}`,
    { tabindex: -1 },
    h("h2", {}, outcomeTitle(result)),
    distinct(result.traps, "message").map((message) => prose(message)),
    result.verdict === "wrong" && h("p", {}, result.message),
    distinct(result.traps, "id").map((id) => prose(BANK.traps[id].remedy)),
    h(
      "dl",
      {},
      typed !== null && row("You gave", typed),
      row("Answer", prose(part.answer)),
    ),
    part.step && h(".step", {}, prose(part.step)),
  );
}

const solutionOf = (problem, open) => h("details.card.solution", { open }, h("summary", {}, "Worked solution"), prose(problem.solution));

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

// Compares what was typed with the intervals and options that Python worked out.

// Returns the verdict and, for a trap, each of the part's traps that gives the answer.
function mark(part, typed) {
  const text = tidy(typed);
  const letter = part.options.length ? text.match(pattern(RULES.letter))?.[1] : undefined;
  const option =
    part.options.find(({ label }) => label.toLowerCase() === letter) ??
    part.options.find(({ names }) => names.includes(text));
  if (option) return option.correct ? verdict("right") : fallenFor(option.traps.map((i) => part.traps[i]));
  const tries = letter || part.kind === "choice" ? [] : [typed, withoutUnit(part, text)];
  const found = tries.map((one) => candidates(part, one)).find(({ length }) => length);
  return found ? markNumbers(part, found) : verdict("unreadable");
}

function withoutUnit(part, text) {
  const [, number, words] = text.match(pattern(RULES.counted)) ?? [];
  return words?.split(" ").every((word) => part.unitWords.split(" ").includes(word)) ? number : "";
}

const verdict = (name, traps = []) => ({ verdict: name, traps });
const fallenFor = (traps) => verdict(traps.length ? "trap" : "wrong", traps);
const eachReading = (vector, change) => vector.map((coordinate) => coordinate.map(change));

function candidates(part, typed) {
  const vectors = part.kind === "vector" ? readVector(typed) : readNumber(typed).map((one) => [[one]]);
  const asPercentage = (one) =>
    one.bare ? { value: one.value / 100, lastPlace: one.lastPlace === null ? null : one.lastPlace - 2 } : one;
  const percentages = vectors
    .filter((vector) => part.unit === "proportion" && vector.flat().some((one) => one.bare && one.value > 1))
    .map((vector) => eachReading(vector, asPercentage));
  return [...percentages, ...vectors];
}

function markNumbers(part, found) {
  const negated = found.map((vector) => eachReading(vector, (one) => ({ ...one, value: -one.value })));
  const vectors = part.signed ? found : [...found, ...negated];
  if (vectors.some((vector) => fits(vector, part.intervals))) return verdict("right");
  for (const vector of vectors) {
    const traps = part.traps.filter((trap) => fits(vector, trap.intervals));
    if (traps.length) return fallenFor(traps);
  }
  const shortened = part.unit !== "count" && vectors.some((vector) => fits(vector, part.intervals, part.keys));
  return verdict(shortened ? "imprecise" : "wrong");
}

function fits(vector, intervals, keys) {
  const matches = (one, i) => inside(one.value, intervals[i]) || (keys && shortens(one, keys[i]));
  return vector.length === intervals.length && vector.every((coordinate, i) => coordinate.some((one) => matches(one, i)));
}

function inside(value, [low, high]) {
  const slack = RULES.slack * Math.max(1, Math.abs(value));
  return low - slack <= value && value <= high + slack;
}

function shortens({ value, lastPlace }, key) {
  if (lastPlace === null || value * key <= 0) return false;
  const step = 10 ** Math.min(lastPlace, Math.floor(Math.log10(Math.abs(key))) - 1);
  const dropped = Math.abs(key) - Math.abs(value);
  return -step * (0.5 + 1e-9) <= dropped && dropped < step * (1 - 1e-9);
}

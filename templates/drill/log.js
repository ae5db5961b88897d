// Progress as a log of answers, in the format that the terminal also reads and writes. Merging is a union.

const FORMAT = 2;
const emptyLog = () => ({ app: "examsmith", format: FORMAT, answers: [], tallies: [] });
const inOrder = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

function union(ours, theirs) {
  const answers = new Map([...theirs.answers, ...ours.answers].map((answer) => [answer.id, answer]));
  const content = ({ attempts, traps }) => JSON.stringify([attempts, Object.entries(traps).map(([id, row]) => [id, row.met, row.fell, row.at]).sort()]);
  const tallies = new Map([...ours.tallies, ...theirs.tallies].map((tally) => [content(tally), tally]));
  return { ...emptyLog(), answers: [...answers.values()].sort((a, b) => a.at - b.at || inOrder(a.id, b.id)), tallies: [...tallies.values()] };
}

const upTo = (most) => (value) => Number.isInteger(value) && value >= 0 && value <= most;
const isTime = upTo(Date.UTC(3000, 0));
const isCount = upTo(1e9);
const isText = (value) => typeof value === "string";
const isName = (value) => isText(value) && /^[\w./-]{1,200}$/.test(value);
const listOf = (sound) => (value = []) => Array.isArray(value) && value.every(sound);

const isAnswer = (answer) =>
  [answer?.id, answer?.family].every(isName) &&
  [answer.asked, answer.at].every(isTime) &&
  [answer.part, answer.typed ?? "", answer.seed ?? "", answer.difficulty ?? ""].every(isText) &&
  ["right", "trap", "wrong"].includes(answer.verdict) &&
  [answer.tested, answer.fell, answer.statements].every(listOf(isName));

// Format 1 kept counts and no answers. A log carries such a tally whole.
const isTally = (tally) =>
  isCount(tally?.attempts) &&
  Object.prototype.toString.call(tally.traps) === "[object Object]" &&
  Object.entries(tally.traps).every(
    ([id, row]) => isName(id) && [row?.met, row?.fell, row?.streak].every(isCount) && [row.due, row.at].every(isTime) && isText(row.judgedOn),
  );

function parseLog(text) {
  let found;
  try {
    found = JSON.parse(text);
  } catch {
    found = null;
  }
  if (found?.app !== "examsmith") throw new Error("it is not an examsmith progress file, or is cut short");
  if (found.format !== 1 && found.format !== FORMAT) throw new Error(`it has format ${found.format}, and this page reads up to format ${FORMAT}`);
  const { answers = [], tallies = [] } = found.format === 1 ? { tallies: [{ attempts: found.attempts, traps: found.traps }] } : found;
  if (!listOf(isAnswer)(answers) || !listOf(isTally)(tallies)) throw new Error("it is damaged");
  return union(emptyLog(), { answers, tallies });
}

// A later state of the same record has every trap again, each met since, and no fall forgotten.
const grewFrom = (later, backup) =>
  later.attempts > backup.attempts &&
  Object.entries(backup.traps).every(([id, old]) => {
    const row = later.traps[id];
    return row?.at > old.at && row.fell >= old.fell && row.met - old.met >= Math.max(1, row.fell - old.fell);
  });

// Copies of one record must not be added. They hold an answer of the same millisecond, or one grew from the other.
function separateRecords(tallies) {
  return tallies.reduce((records, tally) => {
    const shares = (copy) => Object.entries(copy.traps).some(([id, row]) => tally.traps[id]?.at === row.at);
    const kin = records.filter((copies) => copies.some((copy) => shares(copy) || grewFrom(copy, tally) || grewFrom(tally, copy)));
    return [...records.filter((copies) => !kin.includes(copies)), [tally, ...kin.flat()]];
  }, []);
}

const answersIn = (log) =>
  separateRecords(log.tallies).reduce((sum, copies) => sum + Math.max(...copies.map(({ attempts }) => attempts)), log.answers.length);

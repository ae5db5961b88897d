// What the browser keeps: progress, which every drill page at one address shares, and this page's place.

const FORMAT = 1;
const PROGRESS_KEY = "examsmith-progress";
const PLACE_KEY = `examsmith-place-${BANK.build}`;
const noProgress = () => ({ app: "examsmith", format: FORMAT, attempts: 0, traps: {} });

let progress = noProgress();
let saving = true;

function parseProgress(text) {
  let found;
  try {
    found = JSON.parse(text);
  } catch {
    found = null;
  }
  if (found?.app !== "examsmith") throw new Error("it is not an examsmith progress file");
  if (found.format !== FORMAT) throw new Error(`it has format ${found.format}, and this page reads format ${FORMAT}`);
  const natural = (value) => Number.isSafeInteger(value) && value >= 0;
  const sound = (trap) =>
    [trap?.met, trap?.fell, trap?.streak, trap?.due, trap?.at].every(natural) && typeof trap.judgedOn === "string";
  if (!natural(found.attempts) || found.traps?.constructor !== Object || !Object.values(found.traps).every(sound)) {
    throw new Error("it is damaged");
  }
  return found;
}

// Once storage has failed, or holds what this page cannot read, it is left as it is.
function usingStorage(action) {
  try {
    return saving ? action() : undefined;
  } catch (error) {
    saving = false;
    const cause = error instanceof DOMException ? "this browser refuses to store it" : `what is stored was left alone, as ${error.message}`;
    warn(`Your progress is not being saved: ${cause}. Export it from Progress before you leave.`);
  }
}

function loadProgress() {
  usingStorage(() => {
    const text = localStorage.getItem(PROGRESS_KEY);
    progress = text === null ? noProgress() : parseProgress(text);
  });
}

// Reads before it writes, so that two tabs add to each other's work.
function changeProgress(change) {
  loadProgress();
  change();
  usingStorage(() => localStorage.setItem(PROGRESS_KEY, JSON.stringify(progress)));
}

// Keeps the later schedule and the larger counts, so an import never undoes work, and twice is as once.
function mergeProgress(other) {
  changeProgress(() => {
    progress.attempts = Math.max(progress.attempts, other.attempts);
    const merged = Object.entries(other.traps).map(([id, theirs]) => {
      const ours = standingOf(id) ?? theirs;
      const counts = { met: Math.max(ours.met, theirs.met), fell: Math.max(ours.fell, theirs.fell) };
      return [id, { ...(theirs.at > ours.at ? theirs : ours), ...counts }];
    });
    progress.traps = { ...progress.traps, ...Object.fromEntries(merged) };
  });
}

const standingOf = (id) => (Object.hasOwn(progress.traps, id) ? progress.traps[id] : undefined);

// The open tab, the chosen topics, how often each variant was shown, and any round or mock under way.
const place = { tab: BANK.firstTab, topics: [], seen: {}, round: null, mock: null };
const loadPlace = () => usingStorage(() => Object.assign(place, JSON.parse(localStorage.getItem(PLACE_KEY))));
const savePlace = () => usingStorage(() => localStorage.setItem(PLACE_KEY, JSON.stringify(place)));

// Which trap is due, and which variant tests it. The intervals are those that FSRS gave Python.

function record(variantId, part, result, hinted) {
  const now = Date.now();
  const question = `${variantId} ${place.seen[variantId]}`;
  const fallen = result.traps.map(({ id }) => id);
  changeProgress(() => {
    progress.attempts += 1;
    for (const id of part.tested) {
      const standing = standingOf(id) ?? { met: 0, fell: 0, streak: 0, due: now, judgedOn: "" };
      const fell = fallen.includes(id);
      const avoided = result.verdict === "right" && standing.judgedOn !== question;
      progress.traps[id] = Object.assign(standing, { met: standing.met + 1, fell: standing.fell + fell, at: now });
      if (!fell && !avoided) continue;
      // A hint, or practice ahead of a date days away, does not lengthen the interval.
      const earned = !hinted && standing.due - now <= BANK.waits.missed[1] * 1000;
      standing.streak = fell ? 0 : standing.streak + earned;
      const waits = standing.fell ? BANK.waits.missed : [BANK.waits.missed[1], ...BANK.waits.avoided];
      standing.due = now + waits[Math.min(standing.streak, waits.length - 1)] * 1000;
      standing.judgedOn = question;
    }
  });
}

function stateOf(id) {
  const standing = standingOf(id);
  if (!standing?.judgedOn) return "unseen";
  if (standing.fell && !standing.streak) return "missed";
  return standing.due <= Date.now() ? "due" : "clear";
}

const URGENCY = { missed: 0, due: 1, unseen: 2, clear: 3 };
const VARIANTS = BANK.families.flatMap((family) =>
  family.variants.map((variant, number) => ({ ...variant, family, number, id: `${family.name} ${number}` })),
);
const variantWith = (id) => VARIANTS.find((variant) => variant.id === id);
const inTopics = () => VARIANTS.filter(({ family }) => !place.topics.length || place.topics.includes(family.topic));
// 0 for none of the variants asked, rising to the latest.
const recency = (asked, alike) => asked.reduce((latest, variant, i) => (alike(variant) ? i + 1 : latest), 0);

// `asked` holds the ids of the questions so far, oldest first.
function choosePractice(asked, onlyTrap) {
  const pool = (onlyTrap ? VARIANTS : inTopics()).filter(({ mock }) => !mock);
  const recent = asked.slice(-BANK.rest).map(variantWith);
  const pairs = BANK.families.flatMap((family) =>
    [...new Set(pool.filter((variant) => variant.family === family).flatMap(({ tests }) => tests))]
      .filter((trap) => !onlyTrap || trap === onlyTrap)
      .map((trap) => ({ family, trap })),
  );
  const rank = ({ family, trap }) => {
    const state = stateOf(trap);
    return [
      recent.some(({ tests }) => tests.includes(trap)),
      URGENCY[state],
      recency(recent, (variant) => variant.family.topic === family.topic),
      recency(recent, (variant) => variant.family === family),
      state === "unseen" ? (standingOf(trap)?.met ?? 0) : standingOf(trap).due,
    ];
  };
  const { family, trap } = pickOne(least(pairs, rank));
  return freshest(pool.filter((variant) => variant.family === family && variant.tests.includes(trap)));
}

// A mock spreads over the families, whatever the student's record.
function chooseMock(count) {
  const chosen = [];
  const pool = new Set(inTopics().filter(({ mock }) => mock));
  while (chosen.length < count && pool.size) {
    const rank = ({ family }) => [
      chosen.filter((variant) => variant.family === family).length,
      chosen[chosen.length - 1]?.family.topic === family.topic,
    ];
    const { family } = pickOne(least([...pool], rank));
    chosen.push(freshest([...pool].filter((variant) => variant.family === family)));
    pool.delete(chosen[chosen.length - 1]);
  }
  return chosen;
}

function freshest(variants) {
  const variant = pickOne(least(variants, ({ id }) => [place.seen[id] ?? 0]));
  place.seen[variant.id] = (place.seen[variant.id] ?? 0) + 1;
  return variant;
}

// A family's problems are unpacked when the first of them is needed.
async function problemOf(id) {
  const { family, number } = variantWith(id);
  family.problems ??= unpack(byId(`family-${family.name}`).textContent);
  return { ...(await family.problems)[number], family };
}

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

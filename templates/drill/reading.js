// The numbers and vectors that a typed answer can mean. The patterns in RULES are Python's own.

const pattern = (source, flags = "") => new RegExp(source, `su${flags}`);

function tidy(typed) {
  if ([...typed].length > RULES.maxLength) return "";
  const narrow = typed.replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
  return RULES.spellings.reduce((text, [from, to]) => text.replace(pattern(from, "g"), to), narrow.toLowerCase());
}

function readNumber(typed) {
  const text = tidy(typed);
  const forms = text.match(pattern(RULES.restated))?.slice(1).map(readings) ?? [];
  const [first, second] = forms.map(([one]) => one?.value);
  const agree = Math.abs(first - second) <= RULES.agreement * Math.max(Math.abs(first), Math.abs(second));
  if (!agree) return readings(text);
  const coarseness = ([{ lastPlace }]) => lastPlace ?? -Infinity;
  return [...forms[coarseness(forms[1]) < coarseness(forms[0]) ? 1 : 0], ...readings(text)];
}

function readVector(typed) {
  const text = tidy(typed);
  if (!text) return [];
  const plain = RULES.leadIns.reduce((rest, leadIn) => rest.replace(pattern(leadIn, "g"), " "), typed.toLowerCase());
  return [...new Set([text, tidy(plain)])].flatMap(vectorsIn);
}

function vectorsIn(text) {
  const bracketed = text.match(pattern(RULES.bracketedVector));
  const scaled = text.match(pattern(RULES.scaledVector));
  const ways = [...splits(text), ...(bracketed ? splits(bracketed[1]) : [])];
  if (scaled && bracketed?.[1] !== scaled[2]) {
    const factor = scaled[1] === "-" ? "-1" : scaled[1] || "1";
    ways.push(...splits(scaled[2]).map((split) => split.map((c) => `(${factor})*(${c})/(${scaled[3] || "1"})`)));
  }
  return [...ways, [text]].map((split) => split.map(readings)).filter((vector) => vector.every((c) => c.length));
}

function splits(text) {
  const strip = (piece) => piece.replace(/^ +| +$/g, "");
  return RULES.separators
    .map((separator) => strip(text).split(pattern(separator)).map(strip))
    .filter((split) => split.length > 1);
}

function readings(text) {
  const numerals = RULES.numerals.slice(0, text.includes(",") ? 2 : 1);
  return numerals.map((numeral) => reading(text, numeral)).filter(Boolean);
}

function reading(text, numeral) {
  const pieces = (match) => [match[1].replace(/\D/g, ""), match[2] ?? "", match[3] ?? "0"];
  const token = (match) => {
    if (match[1] === undefined) return match[0];
    const [whole, decimals, exponent] = pieces(match);
    return Number(`0${whole}.${decimals}0e${exponent}`);
  };
  const value = evaluate([...text.matchAll(pattern(`${numeral}|[a-z]+|[^ ]`, "g"))].map(token));
  if (value === null) return null;
  const lone = text.match(pattern(`^[+-]? ?${numeral} ?(%?)$`));
  if (!lone) return { value, bare: false, lastPlace: null };
  const [whole, decimals, exponent] = pieces(lone);
  const digits = (whole + decimals).replace(/^0+/, "");
  const place = Number(exponent) - decimals.length + digits.match(/0*$/)[0].length - (lone[4] ? 2 : 0);
  return { value, bare: !lone[4], lastPlace: digits.length >= 2 && value ? place : null };
}

// Reads an entry in the same steps as grader/exams/answers/entries.py, with the tables of spellings.py.
const compiled = new Map();
function regex(pattern, flags = "") {
  const key = `${flags}/${pattern}`;
  if (!compiled.has(key)) compiled.set(key, new RegExp(pattern, `${flags}u`));
  return compiled.get(key);
}

const same = (one, other) => String(one) === String(other);
const words = (text) => text.trim().split(/\s+/).join(" ");
const countOf = (shape) => shape.reduce((product, length) => product * length, 1);
const isLong = (text) => [...text].length > LONGEST_ENTRY;
const tidy = (text) => apply("spacing", [...text].map((one) => CHARACTERS[one] ?? one).join("").toLowerCase());

function apply(rules, text) {
  for (const [pattern, replacement, refusal] of RULES[rules]) {
    if (refusal && regex(pattern).test(text)) throw new Unclear(refusal);
    if (!refusal) text = text.replace(regex(pattern, "g"), replacement.replace(/\\(\d)/g, "$$$1"));
  }
  return text;
}

function isBlank(text, blank) {
  return ["", words(blank.stub)].includes(words(text)) || (!isLong(text) && regex(PATTERNS.blank).test(tidy(text)));
}

function readNumbers(text, blank) {
  if (isLong(text)) throw new Unclear(MESSAGES.long);
  const plain = apply("numbers", tidy(text));
  if (countOf(blank.shape) === 1) return agreed(plain, blank);
  try {
    const pieces = labelled(plain);
    if (!pieces.length) return agreed(plain, blank);
    return sizesOf(pieces, blank).flatMap((size, at) => agreed(pieces[at], { ...blank, shape: [size] }));
  } catch (error) {
    throw [MESSAGES.number, MESSAGES.two].includes(error.message) ? new Unclear(blank.misfit) : error;
  }
}

function labelled(plain) {
  const inner = regex(PATTERNS.bracketed).test(plain) ? plain.slice(1, -1) : plain;
  const [before, ...pieces] = inner.split(regex(PATTERNS.label));
  return pieces.length > 1 && !before ? pieces : [];
}

function sizesOf(pieces, { shape, misfit }) {
  const count = countOf(shape);
  if (pieces.length === count) return pieces.map(() => 1);
  const sizes = pieces.map((piece) => split(piece.split("=").pop())[1].length);
  const fits = shape.includes(count) || sizes.every((size) => size === shape[1]);
  if (!fits || sizes.reduce((sum, size) => sum + size) !== count) throw new Unclear(misfit);
  return sizes;
}

function agreed(plain, blank) {
  const sides = plain.split("=");
  while (sides.length > 1 && regex(PATTERNS.name).test(sides[0])) sides.shift();
  const read = (cell) => ({ value: evaluate(apply("one number", cell)), rounding: roundingOf(cell) });
  const readings = sides.map((side) => cellsOf(side, blank).map(read));
  const coarseness = (reading) => Math.max(...reading.map((cell) => cell.rounding));
  const best = readings.reduce((one, other) => (coarseness(other) < coarseness(one) ? other : one));
  const exact = best.map((cell) => cell.value);
  const differs = (cell, at) => Math.abs(cell.value - exact[at]) > 0.99 * cell.rounding + 1e-9 * Math.abs(exact[at]);
  if (readings.some((reading) => reading.some(differs))) throw new Unclear(MESSAGES.sides);
  return exact;
}

function cellsOf(text, { shape, misfit }) {
  if (!regex(PATTERNS.balanced).test(text)) throw new Unclear(MESSAGES.brackets);
  const count = countOf(shape);
  const axes = shape.filter((length) => length > 1);
  if (!axes.length) return [apply("decimal commas", apply("scalar", text))];
  text = apply("array", axes.length === 1 ? apply("vector", text) : text);
  const withPoints = text.replace(regex(PATTERNS["decimal comma"], "g"), ".");
  for (const [rules, reading] of [["listing commas", text], ["decimal commas", withPoints]]) {
    const [found, cells] = split(reading);
    if (same(found, axes) || same(found, [count])) {
      apply(rules, text);
      return cells;
    }
  }
  throw new Unclear(misfit);
}

function split(text) {
  for (const pattern of PIECES) {
    const pieces = (text.match(regex(pattern, "g")) || []).filter((piece) => piece !== " ");
    if (pieces.length && pieces[0] !== text) {
      const parts = pieces.map((piece) => split(piece.replace(/^ +| +$/g, "")));
      const inner = parts.every(([shape]) => same(shape, parts[0][0])) ? parts[0][0] : [0];
      return [pieces.length > 1 ? [pieces.length, ...inner] : inner, parts.flatMap(([, cells]) => cells)];
    }
  }
  return regex(PATTERNS.bracketed).test(text) ? split(text.slice(1, -1)) : [[], [text]];
}

function roundingOf(cell) {
  const match = cell.match(regex(PATTERNS.rounded));
  return match ? 0.1 ** (match[1].length + 2 * match[2].length) : 0;
}

function spellNumbers(values, shape) {
  const isLarge = (value) => Math.abs(value) >= 1e5 && Math.abs(value) < 1e15;
  let cells = values.map((value) => (isLarge(value) ? value.toFixed(0) : String(Number(value.toPrecision(6)))));
  for (const length of [...shape].reverse()) {
    const row = (_, at) => `[${cells.slice(at * length, (at + 1) * length).join(", ")}]`;
    cells = Array.from({ length: cells.length / length }, row);
  }
  return cells[0];
}

// Writes the answer sheet as grader/exams/answers/sheet.py does, and reads back a sheet so written.
const takesBlock = (blank) => ["code", "rubric"].includes(blank.kind);

function writeSheet(blanks, entries) {
  return blanks.map((blank) => `${blank.before}${blank.label}:${written(entries[blank.label], blank)}\n`).join("");
}

function written(entry, blank) {
  if (!entry) return takesBlock(blank) ? " |\n  " : "";
  if ((takesBlock(blank) || entry.includes("\n")) && !regex(WRITING["unfit for a block"]).test(entry)) {
    const lines = entry.replace(/\n$/, "").split("\n");
    return (entry.endsWith("\n") ? " |" : " |-") + lines.map((line) => `\n${line && "  "}${line}`).join("");
  }
  const fits = (name, text) => regex(`^(?:${WRITING[name]})$`).test(text);
  if (fits("plain", entry) && !fits("typed", entry.toLowerCase())) return ` ${entry}`;
  const escape = (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return ` ${JSON.stringify(entry).replace(regex(WRITING.escaped, "g"), escape)}`;
}

// Gives null unless writing the entries gives the sheet again, so that nothing typed into the file can be dropped.
function readOwnSheet(blanks, text) {
  text = text.replace(/\r\n/g, "\n").replace(/^# (?!\[).*\n/, "");
  const entries = {};
  for (const [, label, value, block] of text.matchAll(/\n(\d+[a-z]): ?([^\n]*)((?:\n+ {2}[^\n]*)*)/g)) {
    const lines = block.replace(/\n {2}/g, "\n").slice(1);
    if (value.startsWith("|")) entries[label] = lines && value === "|" ? `${lines}\n` : lines;
    else entries[label] = value.startsWith('"') ? unquoted(value) : value;
  }
  return writeSheet(blanks, entries) === text ? entries : null;
}

function unquoted(value) {
  try {
    return JSON.parse(value);
  } catch {
    return "";
  }
}

// The form: keeps the answers, says how each is read, and saves and loads the sheet.
const byId = (id) => document.getElementById(id);
const paper = JSON.parse(byId("paper").textContent);
const fieldsOf = (blank) => [...document.getElementsByName(blank.label)];
const keyOf = (blank) => `ml-grader/${paper.code}/${blank.label}`;
const isChoice = (blank) => blank.kind.startsWith("choice");
const currentSheet = () =>
  writeSheet(paper.blanks, Object.fromEntries(paper.blanks.map((blank) => [blank.label, entryOf(blank)])));
let savedSheet = null;
let isKept = true;

function entryOf(blank) {
  const fields = fieldsOf(blank);
  if (isChoice(blank)) {
    const letters = fields.filter((field) => field.checked).map((field) => field.value).join(", ");
    return letters && blank.prefix + letters;
  }
  const text = fields[0].value.trimEnd();
  return takesBlock(blank) ? text && `${text}\n` : text.trimStart();
}

function fill(blank, entry) {
  const letters = entry.replace(blank.prefix, "").split(", ");
  for (const field of fieldsOf(blank)) {
    if (isChoice(blank)) field.checked = letters.includes(field.value);
    else field.value = entry;
  }
}

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    isKept = false;
    byId("kept").hidden = true;
    byId("not-kept").hidden = false;
    return null;
  }
}

function reading(blank) {
  const entry = entryOf(blank);
  try {
    if (isChoice(blank) ? !entry : isBlank(entry, blank)) return ["blank", "Not answered."];
    if (blank.kind === "number") return ["read", `Read as ${spellNumbers(readNumbers(entry, blank), blank.shape)}`];
  } catch (error) {
    if (error instanceof Unclear) return ["unclear", `${error.message} As it stands, staff will have to read it.`];
    if (!(error instanceof SyntaxError)) throw error;
    return [entry ? "read" : "blank", "This browser is too old to show how an entry is read. It is saved as typed."];
  }
  return ["read", isChoice(blank) ? `Read as ${entry}` : "Taken as typed."];
}

function showReading(blank) {
  const note = byId(`reading-${blank.label}`);
  [note.dataset.state, note.textContent] = reading(blank);
  byId(`copy-${blank.label}`)?.replaceChildren(fieldsOf(blank)[0].value);
}

function showProgress() {
  const those = (state) => paper.blanks.filter((blank) => byId(`reading-${blank.label}`).dataset.state === state);
  const [empty, unclear, sheet] = [those("blank"), those("unclear"), currentSheet()];
  const link = ({ label }) => Object.assign(document.createElement("a"), { href: `#part-${label}`, textContent: label });
  for (const [id, blanks] of [["unanswered", empty], ["unclear", unclear]]) {
    byId(id).hidden = !blanks.length;
    byId(id).lastElementChild.replaceChildren(...blanks.flatMap((blank) => [" ", link(blank)]));
  }
  byId("count").textContent = [
    empty.length ? `${empty.length} of ${paper.blanks.length} unanswered` : "All answered",
    unclear.length && `${unclear.length} unclear`,
    savedSheet && savedSheet !== sheet && "changed since saving",
  ].filter(Boolean).join(" · ");
  byId("too-long").hidden = new Blob([sheet]).size <= LONGEST_SHEET;
  byId("sheet").value = sheet;
}

function changed(blanks) {
  for (const blank of blanks) {
    withStorage((storage) => storage.setItem(keyOf(blank), entryOf(blank)));
    showReading(blank);
  }
  showProgress();
}

function restore() {
  for (const blank of paper.blanks) {
    const entry = withStorage((storage) => storage.getItem(keyOf(blank)));
    if (entry !== null && entry !== entryOf(blank)) fill(blank, entry);
    showReading(blank);
  }
  showProgress();
}

function save() {
  savedSheet = currentSheet();
  const href = URL.createObjectURL(new Blob([savedSheet], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: "answers.yaml" }).click();
  showProgress();
}

function load(text) {
  const entries = readOwnSheet(paper.blanks, text);
  const fits = (blank) => {
    const [entry, fields] = [entries[blank.label] ?? "", fieldsOf(blank)];
    if (!isChoice(blank)) return fields[0].type === "textarea" || !/[\r\n]/.test(entry);
    const letters = entry ? entry.replace(blank.prefix, "").split(", ") : [];
    const isOffered = (letter) => fields.some((field) => field.value === letter);
    return letters.every(isOffered) && (blank.kind === "choices" || letters.length < 2);
  };
  if (!entries || !paper.blanks.every(fits)) {
    return `Nothing was loaded. This page can load only an unedited sheet that was saved for paper ${paper.code}.`;
  }
  const isLost = (blank) => reading(blank)[0] !== "blank" && entryOf(blank) !== entries[blank.label];
  if (paper.blanks.some(isLost) && !confirm("Replace the answers on this page?")) return "Nothing was loaded.";
  for (const blank of paper.blanks) fill(blank, entries[blank.label] ?? "");
  changed(paper.blanks);
  return "The sheet was loaded.";
}

for (const blank of paper.blanks) {
  const part = byId(`part-${blank.label}`);
  part.addEventListener("input", () => changed([blank]));
  part.querySelector(".clear")?.addEventListener("click", () => {
    fill(blank, "");
    changed([blank]);
  });
}
for (const button of document.querySelectorAll(".save")) button.addEventListener("click", save);
byId("load").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) byId("loaded").textContent = load(await target.files[0].slice(0, 2 * LONGEST_SHEET).text());
  target.value = "";
});
byId("erase").addEventListener("click", () => {
  if (!confirm("Erase all your answers from this page and this browser?")) return;
  for (const blank of paper.blanks) fill(blank, blank.stub);
  changed(paper.blanks);
});
addEventListener("storage", restore); // The same paper is open in another tab.
addEventListener("beforeunload", (event) => {
  const hasAnswers = paper.blanks.some((blank) => reading(blank)[0] !== "blank");
  if (!isKept && hasAnswers && savedSheet !== currentSheet()) event.preventDefault();
});
withStorage((storage) => {
  storage.setItem("ml-grader", "");
  storage.removeItem("ml-grader");
});
restore();

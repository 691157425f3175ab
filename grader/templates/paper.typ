// One paper, from the data that grader/exams/papers/printing writes beside this file.
// Names, ids and titles arrive as strings, so they are never read as markup.
#let paper = json("paper.json")

#let rule = 0.6pt + black
#let line-pitch = 8mm
#let ink = luma(60)

// Typst lays out a block that cannot split only once, wherever and in however many papers it falls.
#let whole = block.with(breakable: false, width: 100%)

// What is wider than the page shrinks, since it would be cut off.
#let fitted(body) = whole(layout(room => {
  let width = measure(body).width
  if width > room.width { scale(room.width / width * 100%, reflow: true, box(width: width, body)) } else { body }
}))

#let tabulated(head, ..rows) = whole(breakable: rows.pos().len() > 12, align(center, table(
  columns: head.len(),
  inset: (x: 7pt, y: 4.5pt),
  stroke: (_, y) => (rest: 0.4pt + ink, top: if y == 1 { 1pt } else { 0.4pt + ink }),
  table.header(..head),
  ..rows.pos().flatten(),
)))

#let pictured(file, tallest: 110mm) = whole(align(center, layout(room => {
  let size = measure(image(file))
  image(file, width: size.width * calc.min(1, room.width / size.width, tallest / size.height))
})))

#let markup(source, ..limits) = eval(source, mode: "markup", scope: (
  tabulated: tabulated,
  pictured: pictured.with(..limits),
))

#let curled(title) = title.split("'").map(text).join(smartquote(double: false))

#let write-in(width) = box(width: width, stroke: (bottom: rule), outset: (bottom: 2pt))

#let holder = if paper.student == "" [
  Name #write-in(1fr) #h(2mm) Id #write-in(35mm)
] else [
  #strong(paper.name) #h(2mm) Id #strong(paper.student)
]

#set document(title: paper.title, date: none)
// These margins keep everything on the sheet when A4 is printed on Letter at full size.
#set page(
  paper: "a4",
  margin: (x: 20mm, top: 30mm, bottom: 22mm),
  header-ascent: 6mm,
  header: {
    set text(10pt)
    grid(
      columns: (1fr, auto),
      column-gutter: 6mm,
      align: bottom,
      holder,
      context [Paper #strong(paper.code) #h(2mm) Page #here().page() of #counter(page).final().first()],
    )
  },
)
#set text(font: "Libertinus Serif", size: 11pt)
#set par(spacing: 0.9em)
#set math.mat(align: right, column-gap: 0.9em)
// Within a line, Typst would print these as small as an index, and let them overlap the next line.
#show math.mat: math.display
#show math.cases: math.display
#show math.equation.where(block: false): set text(top-edge: "bounds", bottom-edge: "bounds")
// In a box, a formula breaks only if it is wider than a line.
#show math.equation.where(block: false): box
#show raw: set text(9pt)
#show raw.where(block: false): code => h(0.2em) + box(code) + h(0.05em) // Beside wide letters, a space looks like none.
#show math.equation.where(block: true): fitted
#show heading: set text(12pt)

#let ruled(count) = for _ in range(count) {
  block(width: 100%, height: line-pitch, spacing: 0pt, stroke: (bottom: 0.4pt + ink))
}

#let cells(shape) = {
  let (rows, columns) = (1, 1, ..shape).slice(-2)
  // A long vector runs on over several rows, so its entries are numbered.
  let wraps = shape.len() == 1 and columns > 8
  let across = if wraps { 8 } else { columns }
  grid(
    columns: (if shape == () { 40mm } else { calc.min(24mm, 160mm / across) },) * across,
    rows: 9mm,
    ..range(rows * columns).map(at => grid.cell(stroke: rule, inset: 2pt, align: top + left, if wraps {
      text(7pt, str(at + 1))
    })),
  )
}

// The letter is in the option's own first line, so they share a baseline however tall a formula is.
#let tick-boxes(options) = for (letter, option) in options {
  block(spacing: 3mm, inset: (left: 12mm), {
    h(-12mm)
    box(width: 3.6mm, height: 2.4mm, outset: (y: 0.6mm), stroke: rule)
    h(2.4mm)
    box(width: 6mm, strong(letter))
    markup(option)
  })
}

#let wanted(asks-for) = text(9.5pt, style: "italic", markup(asks-for))

#let answer-boxes(kind, shape, asks-for) = {
  let boxes = if kind == "text" { rect(width: 80mm, height: 9mm, stroke: rule) } else { cells(shape) }
  if shape.at(-1, default: 1) > 4 {
    align(right, stack(spacing: 2mm, wanted(asks-for), boxes))
  } else {
    grid(columns: (1fr, auto), column-gutter: 3mm, align: right + horizon, wanted(asks-for), boxes)
  }
}

// A page's spare height is shared among its parts, by their points.
#let asked(part, sticky, is-tight) = {
  let is-boxed = part.kind in ("number", "text")
  let height = part.boxes_height * 1mm + if part.shape.at(-1, default: 1) > 4 { 5mm } else { 0mm }
  // Only a very long part may split, since one that may not would run off the page.
  let length = (part.prompt, ..part.options.values()).map(str.len).sum()
  whole(above: 4mm, below: 0mm, sticky: sticky, breakable: length + 9 * height.mm() > 1500, inset: (left: 9mm), {
    place(dx: -9mm, strong(part.label))
    place(right, text(9.5pt, part.worth))
    block(width: 100% - 18mm, below: 0mm, markup(part.prompt))
    if is-boxed {
      let working = if part.kind == "number" and not is-tight { calc.min(3mm * part.points, 15mm) } else { 0mm }
      whole(above: 3mm, height: working + height)
    } else {
      block(above: 3mm, wanted(part.asks_for))
      if part.kind == "code" {
        raw(part.stub.trim().trim("...", at: end).trim(), block: true)
        ruled(10)
      } else if part.kind == "rubric" {
        ruled(calc.clamp(calc.ceil(2 * part.points), 4, 20))
      } else {
        tick-boxes(part.options)
      }
    }
  })
  let share = calc.max(part.points, 0.5) * if part.kind == "number" { 1fr } else { 0.3fr }
  if part.kind in ("code", "rubric") {
    whole(spacing: 0mm, height: share, inset: (left: 9mm), layout(room => ruled(calc.floor(room.height / line-pitch))))
  } else {
    v(share)
  }
  // The boxes' height was kept above. Having none here, they come after the room for working, yet never on another page.
  whole(above: 0mm, height: 0mm, sticky: sticky, inset: (left: 9mm), if is-boxed {
    place(bottom, whole(height: height, align(bottom, answer-boxes(part.kind, part.shape, part.asks_for))))
  })
}

#let posed(question) = {
  // Sticky blocks move to the next page together, yet split where they would not fit on one.
  whole(above: 9mm, sticky: true, stroke: (top: 1pt), inset: (top: 3mm), grid(
    columns: (1fr, auto),
    heading[#question.number. #curled(question.title)], question.worth,
  ))
  block(sticky: question.parts != (), width: 100%, markup(question.text, tallest: question.tallest_figure * 1mm))
  for (at, part) in question.parts.enumerate(start: 1) { asked(part, at < question.parts.len(), question.is_tight) }
}

#align(center)[
  #paper.course

  #text(18pt, strong(curled(paper.title)))

  #paper.points
]

#block(above: 6mm, width: 100%, markup(paper.instructions))

#for question in paper.questions { posed(question) }

#block(above: 6mm, width: 100%, align(center, emph[End of the paper])) <end>

// With an even count, the papers of a class can be printed on both sides as one job.
#context if calc.odd(locate(<end>).page()) {
  pagebreak()
  align(center, emph[Room for working])
}

// Questions, as the book asks them and as an exam paper does, and their answers.

#import "style.typ": *

#let format-answer-name(name) = name + " answer"
#let checkbox = box(width: 0.72em, height: 0.72em, stroke: 0.6pt + muted-color, baseline: 0.05em)

// The box has space for any page number, so that finding the number moves nothing.
#let page-reference(name, words, prefix: none, width: 10.6em) = box(
  width: width,
  align(right, small-text({
    prefix
    internal-link(name, text(fill: accent-color)[#words #context str(find-page(name))])
  })),
)

#let question-header(name, kind, title, aside) = block(sticky: true, below: 0.85em, {
  set par(justify: false)
  anchor(name)
  grid(
    columns: (1fr, auto), column-gutter: 1em, align: bottom,
    caps-text(kind) + h(0.7em) + title-text(title), aside,
  )
})

// Neither the first item nor the last is alone on a page.
#let option-list(markers, bodies, gap: 0.85em) = for (index, body) in bodies.enumerate() {
  let is-sticky = index + 1 < bodies.len() and index in (0, bodies.len() - 2)
  block(above: gap, breakable: false, sticky: is-sticky, {
    set par(justify: false)
    list(marker: markers.at(index), indent: 0pt, [#body])
  })
}

#let create-letters(count) = range(count).map(index => box(
  width: 1.3em, text(font: sans-fonts, size: 0.92em, weight: 600, numbering("(a)", index + 1)),
))

#let precision-note(precision) = if precision != none {
  block(above: 0.7em, small-text[Answer to #precision.])
}

#let question-frame(body, breakable: false) = block(
  width: 100%, spacing: block-gap, inset: (x: 1em, y: 0.9em), stroke: 0.6pt + accent-color,
  radius: 2pt, breakable: breakable, text(size: 0.96em, body),
)

#let unframed-question(it, stem, choices, breakable: false) = block(above: 1.3em, width: 100%, {
  let marks = [#format-count(it.marks, "mark") · ]
  let aside = page-reference(format-answer-name(it.name), prefix: marks)[Answer on page]
  question-header(it.name, [Question #it.number], it.title, aside)
  stem
  precision-note(it.precision)
  option-list(create-letters(choices.len()), choices)
})

#let question(breakable: false, ..parts) = {
  question-frame(breakable: breakable, unframed-question(..parts))
}

// A page may end only between a drill's questions.
#let drill(data, questions, breakable: true) = question-frame(breakable: breakable, {
  let part = block.with(above: 0.95em, width: 100%, breakable: false)
  part(sticky: true, data)
  questions.map(part).join()
})

#let writing-lines(count) = for _ in range(count) {
  block(spacing: 0pt, width: 100%, height: 8.5mm, stroke: (bottom: 0.4pt + rule-color))
}

// A question and its writing space share a page, unless they would fill most of one.
#let exam-question(it, stem, choices, breakable: false) = block(
  above: 1.8em, below: 0.3em, width: 100%, breakable: breakable or it.marks > 6,
  {
    let marks = title-text[\[#format-count(it.marks, "mark")\]]
    question-header(it.name, [Question #it.number], it.title, marks)
    stem
    precision-note(it.precision)
    let markers = create-letters(choices.len()).map(letter => checkbox + h(0.5em) + letter)
    option-list(markers, choices, gap: 1em)
    if it.kind == "written" {
      writing-lines(calc.min(3 * it.marks, 2 * it.marks + 3))
    } else if it.kind == "numeric" {
      writing-lines(3 + calc.min(it.marks, 4))
      let blank = box(width: 40mm, stroke: (bottom: 0.7pt), [~])
      block(above: 1.8em, width: 100%, align(right, small-text[Answer] + h(0.6em) + blank))
    }
  },
)

#let answer(it, working, options, review, is-narrow: false) = block(above: 2em, width: 100%, {
  let subheading(words) = {
    block(sticky: true, above: 1.15em, below: 0.7em, small-text(weight: 600, words))
  }
  let review-options = if review != none { (prefix: review + [ · ], width: 19em) }
  let aside = if not is-narrow { page-reference(it.name, ..review-options)[Question on page] }
  question-header(format-answer-name(it.name), [Answer #it.number], it.title, aside)
  let options = options.zip(create-letters(options.len())).map(((option, letter)) => {
    option + (letter: letter)
  })
  let correct = options.filter(option => option.is-correct)
  let incorrect = options.filter(option => not option.is-correct)
  let correct-bodies = correct.map(option => option.body + option.reply)
  if it.kind == "written" {
    working
    subheading[Mark scheme: one mark for each]
    option-list(correct.map(_ => checkbox), correct-bodies)
  } else {
    block(sticky: true, fill: accent-fill, width: 100%, inset: (x: 0.6em, y: 0.55em), {
      let get-marker(option) = {
        if it.kind == "choice" { option.letter } else { small-text(weight: 600)[Result] }
      }
      option-list(correct.map(get-marker), correct-bodies)
    })
    working
  }
  if incorrect != () and it.kind == "choice" {
    subheading[Why not the others]
    option-list(incorrect.map(option => option.letter), incorrect.map(option => option.reply))
  } else if incorrect != () {
    subheading[If you got]
    set par(justify: false)
    block(breakable: false, grid(
      columns: (auto, 1fr), column-gutter: 1.2em, row-gutter: 0.8em, align: (end, start),
      ..incorrect.map(option => (option.body, option.reply)).flatten(),
    ))
  }
  if is-narrow and review != none { block(above: 0.8em, small-text(review)) }
})

// A folded answer that belongs to no question: its place in the chapter, and itself at the back.
#let fold-reference(name, title) = block(width: 100%, align(right, {
  anchor(name)
  let prefix = if title != none [#title: ]
  page-reference(format-answer-name(name), prefix: prefix, width: 100%)[see page]
}))

#let fold-answer(name, title, body) = block(above: 2em, width: 100%, {
  let aside = page-reference(name)[Exercise on page]
  question-header(format-answer-name(name), [Answer], title, aside)
  body
})

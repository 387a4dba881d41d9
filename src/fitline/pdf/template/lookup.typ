// The contents, the bibliography and the index.

#import "style.typ": *

// `create-row` takes the indent, the width of the number, and the leader.
#let contents-block(kind, create-row, is-numbered: true) = {
  set par(justify: false)
  if kind == [Part] {
    let row = title-text(size: 1.1em, fill: accent-color, create-row(0pt, 2em, none))
    block(above: 1.8em, sticky: true, row)
  } else if kind == [Chapter] {
    block(above: 0.85em, sticky: is-numbered, title-text(create-row(0pt, 2.34em, none)))
  } else {
    let dots = text(fill: rule-color, repeat(gap: 0.35em)[.])
    block(above: 0.42em, text(size: 0.85em, create-row(2.6em, 2.9em, dots)))
  }
}

#let contents-entry(entry) = {
  let it = entry.element
  let number = if it.numbering != none { (it.numbering)() }
  let create-row(indent, width, leader) = link(it.location(), {
    h(indent) + box(width: width, number) + repeat-title(it.body)
    box(width: 1fr, inset: (x: 0.5em), leader) + box(width: 1.7em, align(right, entry.page()))
  })
  contents-block(it.supplement, create-row, is-numbered: number != none)
}

// Typst's first pass knows no headings. Blank rows reserve the same pages, so that no page number
// changes afterwards. That saves a pass over the whole book, and the memory that it would keep.
#let contents(parts, back-matter-count) = context if query(heading) == () {
  let blank-row(kind, ..options) = contents-block(kind, (..) => [~], ..options)
  for part in parts {
    if part.title != none { blank-row([Part]) }
    for it in part.chapters {
      blank-row([Chapter], is-numbered: it.number != none)
      blank-row([Section]) * it.section-count
    }
  }
  blank-row([Chapter], is-numbered: false) * back-matter-count
} else {
  show outline.entry: contents-entry
  outline(title: none)
}

#let bibliography-entry(entry) = par(justify: false, hanging-indent: 1.5em, {
  entry.work
  if entry.uses != () { text(fill: muted-color, ": " + entry.uses.join("; ")) }
  "."
})

#let index-entry(entry) = par(hanging-indent: 1.5em, {
  entry.term
  if entry.see != none [, _see_ #entry.see] else { context {
    let pages = (entry.main-names + entry.names).map(name => (find-page(name), name))
    for (page, name) in pages.dedup(key: pair => pair.first()).sorted() {
      let weight = if name in entry.main-names { "bold" } else { "regular" }
      ", " + internal-link(name, text(weight: weight, str(page)))
    }
  } }
})

#let index-columns(entries) = columns(2, gutter: 8mm, {
  set text(size: 10pt)
  set par(justify: false, leading: 0.5em, spacing: 0.6em)
  let initial = none
  for entry in entries {
    if entry.initial != initial {
      initial = entry.initial
      block(sticky: true, above: 1.3em, title-text(fill: accent-color, initial))
    }
    index-entry(entry)
  }
})

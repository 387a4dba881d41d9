// The layouts: a book, a one-chapter article, a sheet of formulas and an exam paper.

#import "elements.typ": *
#import "listings.typ": *
#import "lookup.typ": *
#import "maths.typ": *
#import "questions.typ": *

#let get-book-margins(paper) = {
  let width = if paper == "a4" { 210mm } else { 8.5in }
  (x: (width - line-width) / 2, top: 29mm, bottom: 26mm)
}

#let page-number = context {
  align(center, small-text(size: 9pt, fill: text-color, str(here().page())))
}

#let format-heading(it) = {
  if it.numbering != none { (it.numbering)() + h(0.6em) }
  repeat-title(it.body)
}

// The chapter on the left, and on the right the section that the page ends in. It is drawn as the
// page's foreground, which unlike a header comes after the page's own headings.
#let running-header = context {
  let find-last(kind) = query(heading.where(supplement: kind).before(here())).at(-1, default: none)
  let (chapter, section) = (find-last([Chapter]), find-last([Section]))
  if chapter == none or chapter.location().page() == here().page() { return }
  let first-page = chapter.location().page()
  set par(justify: false)
  place(bottom + center, dy: 21mm - 100%, small-text(size: 8.5pt, block(
    width: line-width, stroke: (bottom: 0.4pt + rule-color), inset: (bottom: 0.65em),
    grid(
      columns: (auto, 1fr), column-gutter: 2em, align: (left + bottom, right + bottom),
      text(weight: 600, format-heading(chapter)),
      if section != none and section.location().page() >= first-page { format-heading(section) },
    ),
  )))
}

#let chapter-heading(title, level: 1, number: none, above: none, minutes: none, outlined: true) = {
  show heading: it => block(sticky: true, above: 3.5em, below: 2em, width: 100%, {
    if above != none { block(below: 1.1em, caps-text(size: 10pt, above)) }
    block(title-text(size: 25pt, it.body))
    block(above: 1.3em, grid(
      columns: (1fr, auto), align: horizon,
      line(length: 100%, stroke: 1pt + accent-color),
      if minutes != none { h(0.8em) + small-text[About #format-count(minutes, "minute")] },
    ))
  })
  heading(
    title, level: level, supplement: [Chapter], outlined: outlined, bookmarked: true,
    numbering: if number != none { (..) => number },
  )
}

#let start-chapter = pagebreak(weak: true) + v(10mm)

#let chapter(it) = {
  start-chapter
  it.names.map(anchor).join()
  let above = if it.number != none {
    [Chapter #it.number] + if it.short-label != none { text(fill: muted-color)[ · #it.short-label] }
  }
  chapter-heading(it.title, level: it.level, number: it.number, above: above, minutes: it.minutes)
  it.body
  place.flush()
}

#let part-page(part, number) = page(foreground: none, footer: none, {
  v(42mm)
  caps-text(size: 13pt)[Part #number]
  show heading: it => block(above: 14pt, below: 22pt, title-text(size: 32pt, it.body))
  heading(part.title, supplement: [Part], numbering: (..) => number)
  line(length: 100%, stroke: 2pt + accent-color)
  v(8mm)
  for it in part.chapters {
    let name = it.names.first()
    block(above: 1.2em, internal-link(name, text(font: sans-fonts, size: 12.5pt, {
      box(width: 2em, text(fill: accent-color, weight: 600, it.number)) + repeat-title(it.title)
      h(1fr) + context text(fill: muted-color, str(find-page(name)))
    })))
  }
})

#let title-page(options) = page(foreground: none, footer: none, {
  set par(justify: false)
  v(28mm)
  show title: set text(font: sans-fonts, size: 54pt, weight: 700, fill: accent-color)
  title(options.title)
  if options.handout-title != none {
    block(above: 24pt, title-text(size: 26pt, options.handout-title))
  }
  block(above: 24pt, text(size: 18pt, hyphenate: false, options.description))
  v(1fr)
  if options.cover != none {
    pdf.artifact(image(options.cover, width: 100%, height: 80mm, fit: "contain"))
  }
  v(1fr)
  line(length: 100%, stroke: 0.6pt + rule-color)
  if options.site-url != none { small-text(size: 10pt, link(options.site-url)) }
})

#let format-document-title(options) = {
  (options.title, options.handout-title).filter(part => part != none).join(": ")
}

#let book(parts, ..arguments) = {
  let options = arguments.named()
  show: apply-style.with(format-document-title(options))
  set page(paper: options.paper, margin: get-book-margins(options.paper), numbering: "1")
  set page(foreground: pdf.artifact(kind: "header", running-header), footer: page-number)
  title-page(options)

  chapter-heading([Contents], outlined: false)
  let answered = parts.map(part => part.chapters).flatten().filter(it => it.answers != none)
  contents(parts, (answered, options.sources, options.index).filter(each => each != ()).len())

  let part-count = 0
  for part in parts {
    if part.title != none {
      part-count += 1
      part-page(part, numbering("I", part-count))
    }
    part.chapters.map(chapter).join()
  }

  if answered != () {
    start-chapter + chapter-heading[Answers]
    for it in answered {
      section(if it.number != none [Chapter #it.number: ] + repeat-title(it.title), level: 2)
      set text(size: 10.5pt)
      it.answers
    }
  }
  if options.sources != () {
    start-chapter + chapter-heading[Bibliography]
    options.sources.map(bibliography-entry).join()
  }
  if options.index != () {
    start-chapter + chapter-heading[Index]
    block(below: 1.5em, small-text[A bold number is the page that teaches the term.])
    index-columns(options.index)
  }
}

#let handout-header(it, options) = {
  it.names.map(anchor).join()
  show heading: it => title-text(size: 20pt, it.body)
  block(width: 100%, stroke: (bottom: 1pt + accent-color), inset: (bottom: 8pt), grid(
    columns: (1fr, auto), align: (bottom, bottom + right),
    heading(it.title),
    {
      caps-text(size: 9pt, options.title)
      if options.site-url != none { linebreak() + small-text(size: 8pt, link(options.site-url)) }
    },
  ))
}

#let article(parts, ..arguments) = {
  let (it, options) = (parts.first().chapters.first(), arguments.named())
  show: apply-style.with(format-document-title(options), size: 10pt)
  set page(paper: options.paper, margin: (x: 20mm, y: 16mm), numbering: "1", footer: page-number)
  handout-header(it, options)
  it.body
  place.flush()
  if it.answers != none {
    pagebreak(weak: true)
    section[Answers]
    columns(2, gutter: 8mm, text(size: 9pt, it.answers))
  }
}

// The type is the largest at which two columns hold everything.
#let sheet(parts, ..arguments) = {
  let (it, options) = (parts.first().chapters.first(), arguments.named())
  show: apply-style.with(format-document-title(options))
  set page(paper: options.paper, margin: 14mm)
  set par(justify: false)
  handout-header(it, options)
  block(context {
    let region = (width: page.width - 28mm, height: page.height - 14mm - here().position().y)
    let (gutter, sections) = (9mm, it.body)
    let width = (region.width - gutter) / 2
    for size in range(22, 13, step: -1).map(halves => halves * 0.5pt) {
      for split in range(1, sections.len() + 1) {
        let columns = (sections.slice(0, split), sections.slice(split) + (it.answers,))
          .map(column => {
            show heading: set text(size: size)
            text(size: size, column.join([]))
          })
        if columns.all(column => measure(column, width: width).height <= region.height) {
          return grid(columns: (width, width), column-gutter: gutter, ..columns)
        }
      }
    }
    // It is too long for one page, even at 7 pt.
    columns(2, gutter: gutter, text(size: 9pt, sections.join([]) + it.answers))
  })
}

#let exam(parts, ..arguments) = {
  let (it, options) = (parts.first().chapters.first(), arguments.named())
  show: apply-style.with(format-document-title(options))
  set page(paper: options.paper, margin: (x: 26mm, y: 24mm), numbering: "1", footer: page-number)
  handout-header(it, options)
  let field(name, width) = small-text(size: 0.9em, name) + h(0.5em) + box(
    width: width, stroke: (bottom: 0.5pt + muted-color), [~],
  )
  block(spacing: 2em, {
    field([Name], 1fr) + h(1.5em)
    if it.minutes != none {
      small-text(size: 0.9em)[Time: #format-count(it.minutes, "minute")] + h(1.5em)
    }
    field([Mark], 14mm) + small-text(size: 0.9em)[ out of #it.marks]
  })
  it.body
  if it.answers != none {
    pagebreak()
    chapter-heading[Mark scheme]
    set text(size: 10.5pt)
    it.answers
  }
}

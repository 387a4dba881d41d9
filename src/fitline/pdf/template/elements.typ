// Headings, links, boxes, tables and figures.

#import "style.typ": *

#let lead-in(body) = block(sticky: true, width: 100%, par(body))

#let keep-whole(body, sticky: false, is-text: true) = block(
  width: 100%, breakable: false, sticky: sticky,
  spacing: if is-text { paragraph-gap } else { block-gap }, body,
)

#let divider-line = align(center, block(
  spacing: paragraph-gap, line(length: 30%, stroke: 0.5pt + rule-color),
))

#let section(title, rank: 2, level: 2, number: none, names: ()) = {
  let is-major = rank == 2
  show heading: it => block(
    above: if is-major { 1.9em } else { 1.5em }, below: 1em, sticky: true,
    title-text(size: if is-major { 1.24em } else { 1.02em }, {
      if number != none { text(fill: accent-color, number) + h(0.65em) }
      it.body
    }),
  )
  let element = heading(
    title, level: level, outlined: number != none, bookmarked: true,
    supplement: if is-major [Section] else [Subsection],
    numbering: if number != none { (..) => number },
  )
  if names == () { element } else { [#element#label(names.first())] + names.slice(1).map(anchor).join() }
}

// When a paragraph moves to the next page to stay with its footnote, Typst leaves its heading behind.
// This moves the heading too, unless there is room for all three.
#let footnote-room = block(height: 10em, above: 0pt, below: 1em, breakable: false) + v(-11em)

// `name` is none where the target is not in this file.
#let cross-link(name, body, reference) = {
  let suffix = if reference != none {
    text(fill: muted-color, weight: 400, hyphenate: false)[ (#reference)]
  }
  if name == none { body + suffix } else {
    internal-link(name, text(fill: accent-color, body) + suffix)
  }
}

#let web-link(url, body) = link(url, text(fill: accent-color, body)) + footnote(link(url))

#let labelled-footnote(name, body) = [#footnote(body)#label(name)]
#let repeated-footnote(name) = footnote(label(name))

#let button(body) = {
  text(font: sans-fonts, size: 0.94em, text(fill: accent-color)[→~] + body) + h(1em)
}

#let marked-text(body) = highlight(fill: rgb("#fff0a8"), body)

#let keyboard-key(body) = box(
  stroke: 0.5pt + muted-color, radius: 2pt, inset: (x: 0.3em), outset: (y: 0.25em),
  small-text(fill: text-color, body),
)

#let placeholder(description) = small-text(size: 0.9em, "[" + description + "]")

#let app-notice(url) = par(button({
  [This tool runs in a browser, on the site]
  if url == none [.] else [: #link(url)]
}))

#let quotation(body) = block(
  spacing: 1.2em, inset: (left: 1em, y: 0.2em), stroke: (left: 1.5pt + rule-color), body,
)

#let definition(terms, body) = block(above: 1.1em, width: 100%, {
  if terms != () { block(sticky: true, below: 0.6em, title-text(terms.join(", "))) }
  pad(left: 1.2em, body)
})

#let tab(title, body) = {
  block(sticky: true, above: 1.2em, below: 0.8em, title-text(fill: accent-color, title))
  body
}

#let card(body) = block(width: 100%, inset: 0.9em, stroke: 0.5pt + rule-color, radius: 2pt, body)

#let admonition-styles = (
  goals: (fill: accent-fill),
  remember: (fill: accent-fill, stroke: (top: 2pt + accent-color, bottom: 0.6pt + accent-color)),
  example: (stroke: (left: 1.5pt + accent-color), inset: (left: 1em, y: 0.3em)),
  derivation: (stroke: (left: 0.8pt + rule-color), inset: (left: 1em, y: 0.3em)),
  warning: (stroke: (left: 3.5pt + warning-color), fill: rgb("#fdf4ea")),
  note: (stroke: (left: 1.5pt + accent-color), fill: neutral-fill),
)

#let admonition(kind, title, body, breakable: true) = {
  let is-warning = kind in ("warning", "danger", "failure", "bug")
  let color = if is-warning { warning-color } else { accent-color }
  let style = admonition-styles.at(if is-warning { "warning" } else { kind }, default: none)
  // The kind is named where the title does not already say it.
  let shows-kind = kind not in ("goals", "remember") and not (
    type(title) == str and lower(title).starts-with(kind)
  )
  block(
    width: 100%, spacing: block-gap, breakable: breakable, inset: (x: 1em, y: 0.9em),
    ..if style == none { admonition-styles.note } else { style },
    {
      if shows-kind or title != none {
        block(sticky: true, below: 0.85em, {
          set par(justify: false)
          if shows-kind { caps-text(kind, fill: color) + h(0.7em) }
          if title != none { title-text(title, fill: if shows-kind { text-color } else { color }) }
        })
      }
      set text(size: 0.96em)
      body
    },
  )
}

// Columns as a browser sizes them: each gets what it cannot break, and a share of what is left.
// A cell is (body, column, column span, row span).
#let data-table(
  header, cells, caption: none, alignments: (), atoms: (), repeats-header: true, breakable: true,
  is-compact: false,
) = block(
  width: 100%, spacing: block-gap, breakable: breakable,
  layout(region => {
    set par(justify: false, leading: 0.5em)
    let size = 0.9em.to-absolute()
    let padding = 0.55 * size
    let measure-width(body) = measure(text(size: size, body)).width + 2 * padding + 0.1pt
    let minimums = atoms.map(parts => calc.max(..parts.map(measure-width)) + 0.3 * size)
    let widths = alignments.map(_ => 2 * padding)
    for (body, column, span, _) in header + cells {
      let share = measure-width(body) / span
      for index in range(column, column + span) {
        widths.at(index) = calc.max(widths.at(index), share)
      }
    }
    if widths.sum() > region.width {
      let minimums = minimums.zip(widths).map(pair => calc.min(..pair))
      let weights = widths.zip(minimums).map(((most, least)) => calc.pow((most - least) / 1pt, 0.75))
      let spare = calc.max(0pt, region.width - minimums.sum()) / calc.max(weights.sum(), 1)
      widths = minimums.zip(weights).map(((least, weight)) => least + spare * weight)
    } else if widths.sum() > 0.4 * region.width {
      // Tables of about the same width look better at exactly the same width.
      let medium = calc.min(100mm, region.width)
      let target = if widths.sum() > medium { region.width } else { medium }
      widths = widths.map(width => width * (target / widths.sum()))
    }
    if caption != none { align(center, block(sticky: true, below: 0.7em, title-text(caption))) }
    // Scaled content cannot break across pages, so a long table shrinks its type instead.
    let factor = calc.min(1, (region.width + 0.01pt) / widths.sum())
    set text(size: size * factor)
    let create-cell((body, _, colspan, rowspan)) = table.cell(
      body, colspan: colspan, rowspan: rowspan,
      // A row moves to the next page whole, unless it might not fit on one.
      breakable: breakable and measure-width(body) > 10 * region.width,
      ..if colspan > 1 { (align: center + horizon) } else if rowspan > 1 { (align: left + top) },
    )
    align(center, table(
      columns: widths.map(width => width * factor),
      align: alignments.map(side => side + horizon),
      inset: (x: padding * factor, y: if is-compact { 0.22em } else { 0.5em }),
      stroke: (_, row) => if row > 0 { (top: 0.3pt + rule-color) },
      table.hline(stroke: 0.9pt + text-color),
      ..if header != () {
        let rows = table.header(repeat: repeats-header, ..header.map(create-cell))
        (rows, table.hline(stroke: 0.5pt + text-color))
      },
      ..cells.map(create-cell),
      table.hline(stroke: 0.9pt + text-color),
    ))
  }),
)

#let icon(file, alt) = box(baseline: 0.15em, image(file, alt: alt, height: 1em))

// `width` is a length or a ratio. Without it, the image's own width is multiplied by `factor`.
// Either way the image scales with the type, so that its labels keep their relative size.
#let picture(file, alt, width: none, factor: 1) = box(layout(region => {
  let natural = measure(image(file, alt: alt))
  let requested = if type(width) == ratio { calc.min(region.width, line-width) * width } else {
    (if width == none { natural.width * factor } else { width }) * (text.size / 11.5pt)
  }
  let tallest = natural.width * (118mm / natural.height)
  image(file, alt: alt, width: calc.min(requested, tallest, region.width))
}))

#let picture-block(body) = block(width: 100%, align(center, body))

// A figure stays where it is written if it fits there. If not, it floats to the next page, and
// the text fills the gap. It is first tried as a float, and goes back into the flow if it lands on
// its own page. Both take the same space, so the pages break alike and the layout converges.
#let captioned-figure(body, caption, number: none, name: none, floats: true, breakable: false) = {
  let content = block(width: 100%, spacing: block-gap, breakable: breakable, {
    anchor(name)
    body
    if number != none or caption != none {
      block(width: 100%, above: 0.5em, inset: (x: 1.2em), text(size: 0.88em, {
        set align(start)
        if number != none { title-text(fill: accent-color)[Figure #number] + h(0.6em) }
        caption
      }))
    }
  })
  if not floats or breakable or name == none { return content }
  context {
    let page = find-page(name)
    if page == 0 or page > here().page() {
      place(auto, float: true, clearance: 2 * block-gap - paragraph-gap, content)
    } else { content }
  }
}

// Type, colour and spacing. Colour is never the only difference, so every page reads in greyscale.

#let text-color = rgb("#1b1f24")
#let accent-color = rgb("#1f4e8c")
#let warning-color = rgb("#a84f00")
#let muted-color = rgb("#57606a")
#let rule-color = rgb("#c3cad3")
#let accent-fill = rgb("#eef2f8")
#let neutral-fill = rgb("#f5f6f8")

// The last of these has a symbol for every block of Unicode, so no character is an error.
#let fallback-fonts = ("DejaVu Sans", "Noto Emoji", "Last Resort High-Efficiency")
#let serif-fonts = ("Libertinus Serif", "New Computer Modern Math", ..fallback-fonts)
#let sans-fonts = ("Source Sans Pro", "DejaVu Sans", "New Computer Modern Math", ..fallback-fonts)
#let mono-fonts = ("DejaVu Sans Mono", ..sans-fonts.slice(1))

#let line-width = 142mm
#let paragraph-gap = 1.05em
#let block-gap = 1.45em

#let small-text(body, fill: muted-color, size: 0.8em, ..options) = text(
  font: sans-fonts, size: size, fill: fill, ..options, body,
)
#let caps-text(body, fill: accent-color, size: 0.74em) = text(
  font: sans-fonts, size: size, weight: 700, tracking: 0.07em, fill: fill, upper(body),
)
#let title-text(body, size: 0.94em, fill: text-color) = text(
  font: sans-fonts, size: size, weight: 600, fill: fill, hyphenate: false, body,
)

#let format-count(count, noun) = [#count~#noun#if str(count) != "1" [s]]

#let anchor(name) = if name != none [#metadata(none)#label(name)]

// On Typst's first pass no label is known, and a link to one is blank. The text must still take
// its space in that pass, or the pages would break differently in the next.
#let internal-link(name, body) = {
  show link: it => if query(label(name)) == () { it.body } else { it }
  link(label(name), body)
}

#let find-page(name) = query(label(name)).map(it => it.location().page()).at(0, default: 0)

// A title that is repeated elsewhere brings no link, footnote or label with it.
#let repeat-title(title) = {
  show link: it => it.body
  show footnote: none
  title
}

#let shrink-to-fit(body, natural-width, width) = if natural-width <= width { body } else {
  scale(width / natural-width * 100%, reflow: true, box(width: natural-width, body))
}

#let apply-style(title, body, size: 11.5pt) = {
  set document(title: title, date: none)
  set text(font: serif-fonts, size: size, fill: text-color, fallback: false)
  set text(lang: "en", region: "gb", costs: (hyphenation: 300%, runt: 200%))
  set par(justify: true, leading: 0.62em, spacing: paragraph-gap)
  set par(justification-limits: (spacing: (min: 80%, max: 150%)))
  set list(indent: 0.4em, body-indent: 0.6em, spacing: 0.75em, marker: text(fill: accent-color)[•])
  set enum(indent: 0.2em, body-indent: 0.55em, spacing: 0.75em)
  set footnote.entry(separator: line(length: 25%, stroke: 0.5pt + rule-color))
  show raw: set text(font: mono-fonts, hyphenate: false, size: 0.98em)
  show heading: set text(size: size)
  show heading: set par(justify: false, leading: 0.45em)
  // Upright letters and digits come from the text face, so that they match the prose.
  show math.equation: set text(weight: 400, font: (
    (name: "Libertinus Serif", covers: regex("[0-9A-Za-z%]")), ..serif-fonts.slice(1),
  ))
  body
}

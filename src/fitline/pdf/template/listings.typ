// Code and its output.

#import "style.typ": *

#let code-keyword = text.with(fill: accent-color, weight: "bold")
#let code-string = text.with(fill: rgb("#0b6357"))
#let code-number = text.with(fill: rgb("#8f4300"))
#let code-comment = text.with(fill: muted-color, style: "oblique")

// Code shrinks a little to keep its lines whole. Past that, a line wraps with a hanging indent.
#let code-lines(lines, columns) = layout(region => {
  let advance = 0.6021 // of a character of DejaVu Sans Mono, in ems
  let largest = calc.min(8.4pt, 0.8 * text.size)
  let size = calc.max(6.6pt, calc.min(largest, region.width / (calc.max(columns, 1) * advance)))
  set text(font: mono-fonts, size: size, hyphenate: false, ligatures: false, overhang: false)
  set par(justify: false, leading: 0.62em, spacing: 0.62em, hanging-indent: 0pt)
  if columns * advance * size <= region.width + 0.01pt { par(lines.join(linebreak(), default: [])) } else {
    lines.map(line => par(hanging-indent: 8 * advance * size, line + sym.zws)).join()
  }
})

#let listing(lines, title: none, columns: 0, breakable: false) = block(
  width: 100%, spacing: 1.2em, fill: neutral-fill, inset: (x: 0.7em, y: 0.75em),
  breakable: breakable,
  {
    if title != none { block(sticky: true, below: 0.8em, small-text(weight: 600, title)) }
    code-lines(lines, columns)
  },
)

#let program-output(lines, title: none, columns: 0, breakable: false) = block(
  width: 100%, above: 1em, below: 1.2em, inset: (x: 0.7em, y: 0.3em), breakable: breakable,
  stroke: (left: 1.5pt + rule-color),
  {
    block(sticky: true, below: 0.6em, caps-text(fill: muted-color, size: 0.62em)[Output])
    code-lines(lines, columns)
  },
)

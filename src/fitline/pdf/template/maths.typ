// Inline and display formulas. `formula` is an equation, whose body is set again with alt text.

#import "style.typ": *

#let inline-maths(formula, alt) = math.equation(formula.body, alt: alt)

#let unbreakable-maths(formula, alt) = box(math.equation(formula.body, alt: alt))

#let boxed-maths(formula, stroke: 0.5pt, fill: none) = box(
  stroke: stroke, fill: fill, inset: (x: 0.35em, y: 0.5em),
  text(top-edge: "bounds", bottom-edge: "bounds", inline-maths($display(formula.body)$, "boxed")),
)

// Makes its line, or its cell, grow to hold it.
#let tall-maths(body) = text(top-edge: "bounds", bottom-edge: "bounds", body)

#let fitted-maths(body) = box(layout(region => {
  shrink-to-fit(body, measure(body).width, 0.9 * region.width) // the rest is for punctuation
}))

#let display-block(body) = block(width: 100%, spacing: 1.1em, breakable: false, {
  set par(leading: 0.75em)
  body
})

// `render` takes the distance from the formula's right edge to the margin. The formula is centred
// if that leaves `reserved` for its numbers, and shrunk if nothing else does.
#let position-display(render, natural, reserved, available) = {
  let width = if available.pt() == float.inf { natural + reserved } else {
    calc.max(available, natural + reserved)
  }
  let right = calc.max((width - natural) / 2, reserved)
  shrink-to-fit(pad(left: width - natural - right, render(right)), width, available)
}

// A formula that is too wide is broken at its relations, then at any operator, and last shrunk.
#let fit-display(body, available, alt, number: none, stacked: none, can-wrap: false) = {
  let formula = body.body
  let reserved = if number == none { 0pt } else { measure(number + h(1em)).width }
  if stacked != none and measure(body).width + reserved > available {
    body = math.equation(stacked.body, block: true, alt: alt)
  }
  let natural = measure(body).width
  let number-at-margin = if number != none { place(right + horizon, number) }
  if can-wrap and 0.8 * natural + reserved > available {
    set par(justify: false, hanging-indent: 2em)
    let wrapped = par(tall-maths(inline-maths($display(formula)$, alt)))
    return block(width: 100%, pad(right: reserved, wrapped) + number-at-margin)
  }
  let render(right) = block(width: natural + right, {
    block(width: natural, body)
    number-at-margin
  })
  position-display(render, natural, reserved, available)
}

// Typst keeps the result of every call and every layout, so the usual case makes few of them.
#let display-maths(formula, alt, number: none, ..options) = {
  let body = math.equation(formula.body, block: true, alt: alt)
  display-block(layout(region => {
    if number == none and measure(body).width <= region.width { return body }
    fit-display(body, region.width, alt, number: number, ..options)
  }))
}

// A formula that is known to be no wider than `max-width` need not be laid out to be measured.
#let narrow-maths(formula, alt, max-width) = {
  let body = math.equation(formula.body, block: true, alt: alt)
  display-block(layout(region => {
    if max-width.to-absolute() <= region.width { body } else { fit-display(body, region.width, alt) }
  }))
}

// `create-rows` takes the function that draws a row's number, in a last column of no width.
#let numbered-rows(create-rows, alt, numbers) = display-block(layout(region => {
  let create-equation(draw) = math.equation(create-rows(draw).body, block: true, alt: alt)
  let natural = measure(create-equation(_ => none)).width
  let reserved = calc.max(..numbers.map(number => measure(number + h(1em)).width))
  let render(right) = block(width: natural, create-equation(number => if number != none {
    let width = measure(number).width
    h(right - width) + box(width: width, text(font: serif-fonts, number)) + h(-right)
  }))
  position-display(render, natural, reserved, region.width)
}))

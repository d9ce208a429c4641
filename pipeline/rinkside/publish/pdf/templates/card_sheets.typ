// Poker-size cards, nine to a page, with cut marks and optional backs.
#import "theme.typ": *

#let (card-width, card-height) = (2.5in, 3.5in)
// A white border, so that a cut or a second side that is slightly off spoils nothing.
#let border = 0.09in

#let frame(color, body, fill: none) = block(
  width: 100%, height: 100%, radius: 7pt, stroke: 1.2pt + color, fill: fill, clip: true, body,
)

#let cut-marks = {
  let stroke = 0.4pt + black
  for column in range(4) {
    for row in range(4) {
      let arm(angle, outward) = place(
        dx: column * card-width, dy: row * card-height,
        line(angle: angle, length: if outward { 0.2in } else { 0.05in }, stroke: stroke),
      )
      arm(0deg, column == 3)
      arm(90deg, row == 3)
      arm(180deg, column == 0)
      arm(270deg, row == 0)
    }
  }
}

// The margins above and below are too thin to print in, so this goes up the side, between two marks.
#let margin-note(side, body) = place(
  side + horizon, dx: if side == left { -0.18in } else { 0.11in },
  rotate(-90deg, reflow: true, box(width: card-height - 0.2in, align(center, caption(size: 6pt, body)))),
)

// The grid is centred, so that a page turned on its long edge lands on it exactly.
#let sheet(cards, back: false, mark: none) = page(margin: 0pt, footer: none, {
  mark
  place(center + horizon, block(width: 3 * card-width, height: 3 * card-height, {
    set align(left + top)
    for (index, card) in cards.enumerate() {
      let column = if back { 2 - calc.rem(index, 3) } else { calc.rem(index, 3) }
      place(
        dx: column * card-width, dy: calc.quo(index, 3) * card-height,
        block(width: card-width, height: card-height, inset: border, card),
      )
    }
    if not back {
      cut-marks
      margin-note(left, data.credit)
      margin-note(right, context [Print at actual size and cut between the marks. Page #counter(page).display().])
    }
  }))
})

#let card-sheets(name, items, front, back) = {
  if data.backs {
    // A front must fall on a right-hand page to share its sheet with its backs.
    set page(footer: none)
    pagebreak(weak: true, to: "odd")
  }
  for (index, nine) in items.chunks(9).enumerate() {
    sheet(nine.map(front), mark: if index == 0 { bookmark(name) })
    if data.backs { sheet(nine.map(back), back: true) }
  }
}

#let card-back(fill, ink, name, below) = frame(fill, fill: fill, {
  let faint = color.mix((fill, 62%), (ink, 38%), space: rgb)
  place(center + horizon, rotate(90deg, reflow: true, rink(3.05in, paint: faint, accent: faint)))
  place(center + horizon, block(width: 100%, fill: fill, inset: 9pt, stroke: (y: 1pt + faint), {
    set text(fill: ink)
    set block(spacing: 7pt)
    block(fit(text(size: 20pt, weight: "bold", name)))
    block(fit(text(size: 10pt, below)))
  }))
})

#let banner(card) = block(
  width: 100%, height: 100%, inset: (x: 7pt, y: 7pt), fill: rgb(card.colors.primary),
  {
    set text(fill: rgb(card.colors.on_primary))
    grid(
      columns: (1fr, 30pt), rows: (auto, 1fr), align: horizon,
      fit(text(size: 8pt, card.heading)), align(right, fit(figures(size: 8pt, weight: "bold", card.code))),
      grid.cell(colspan: 2, inset: (top: 4pt), fit(text(size: 15.5pt, weight: "bold", card.name))),
    )
  },
)

#let face(card, body) = frame(rgb(card.colors.ink), grid(
  columns: 100%, rows: (42pt, 3pt, 17pt, 1fr, 11pt),
  banner(card),
  grid.cell(fill: rgb(card.colors.secondary))[],
  grid.cell(align: center + horizon, inset: (x: 6pt), fit(text(size: 9.5pt, card.record))),
  grid.cell(inset: (x: 6pt), body),
  grid.cell(align: center + horizon, caption(size: 5.5pt, card.game)),
))

#import "theme.typ": *
#import "card_sheets.typ": card-back, card-sheets, frame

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

#let small-heading(card, body) = text(size: 7.5pt, weight: "bold", fill: rgb(card.colors.ink), body)

// A heading in the middle of a line across the card.
#let ruled-heading(card, name) = {
  let rule = line(length: 100%, stroke: 0.6pt + rgb(card.colors.ink))
  grid(columns: (1fr, auto, 1fr), column-gutter: 4pt, align: horizon, rule, small-heading(card, name), rule)
}

#let key-table(card, bands, rows, pucks: true) = layout(place => {
  let size = calc.min(11.5pt, (place.height - 11pt) / rows * 0.8)
  let puck = box(circle(radius: 2.3pt, fill: rgb(card.colors.ink)))
  table(
    columns: if pucks { (46pt, 32pt, 1fr) } else { (3fr, 2fr, 0pt) }, rows: (11pt, ..(1fr,) * rows),
    align: (center + horizon, center + horizon, left + horizon), inset: 0pt,
    stroke: none,
    fill: (x, y) => if calc.odd(y) { rgb(card.colors.tint) },
    text(size: 8pt)[Roll total], text(size: 8pt)[Goals], [],
    ..bands.map(((totals, goals)) => (
      figures(size: size, totals),
      figures(size: size, weight: "bold", str(goals)),
      if pucks { stack(dir: ltr, spacing: 2.2pt, ..(puck,) * goals) },
    )).flatten(),
  )
})

#let key(card) = {
  let count = card.key.len()
  if count <= 11 { return key-table(card, card.key, count, pucks: card.key.all(band => band.at(1) <= 11)) }
  let rows = calc.ceil(count / 2)
  grid(
    columns: (1fr, 1fr), rows: 100%, column-gutter: 4pt,
    ..card.key.chunks(rows).map(bands => key-table(card, bands, rows, pucks: false)),
  )
}

#let number-boxes(card, name, numbers) = grid(
  columns: 100%, rows: (11pt, 1fr), align: center + horizon,
  small-heading(card, name),
  block(radius: 3pt, stroke: 0.7pt + rgb(card.colors.ink), grid(
    columns: (1fr,) * numbers.len(), rows: 100%, inset: (x: 1pt),
    stroke: (x, y) => if x > 0 { (left: hairline) },
    ..numbers.map(((label, value)) => stack(
      spacing: 4pt, text(size: 8pt, label), fit(figures(size: 13pt, weight: "bold", value)),
    )),
  )),
)

#let simple-card(card) = face(card, grid(
  columns: (7fr, 5fr), rows: (5pt, 1fr, 42pt), column-gutter: 5pt, row-gutter: 1pt,
  grid.cell(colspan: 2, ruled-heading(card)[Key]),
  grid.cell(colspan: 2, key(card)),
  number-boxes(card, [Roll at or under], card.targets),
  number-boxes(card, [Defense], card.defense),
))

#let fastscore-card(card) = face(card, {
  let rating(name, value, hint) = block(
    width: 100%, height: 100%, radius: 4pt, fill: rgb(card.colors.tint), stroke: 0.7pt + rgb(card.colors.ink), inset: 4pt,
    stack(
      spacing: 10pt,
      text(size: 12pt, weight: "bold", fill: rgb(card.colors.ink), name),
      fit(figures(size: 36pt, weight: "bold", value)),
      caption(size: 7.5pt, hint),
    ),
  )
  let clutch = stack(
    spacing: 5pt,
    text(size: 12pt, weight: "bold", fill: rgb(card.colors.ink))[#figures(size: 14pt)[★] Clutch],
    text(size: 8pt)[Optional: down by one or two after two periods, roll twice and keep the better.],
  )
  grid(
    columns: (1fr, 1fr), rows: (92pt, 1fr, auto), column-gutter: 5pt, align: center + horizon,
    rating([Offense], card.offense)[higher is better], rating([Defense], card.defense)[lower is better],
    grid.cell(colspan: 2, if card.clutch { clutch } else { rink(98pt, paint: luma(175), accent: luma(175)) }),
    grid.cell(colspan: 2, inset: (bottom: 3pt), text(size: 8pt)[Chart row = this offense + their defense]),
  )
})

#let team-cards(cards) = card-sheets(
  "Team cards",
  cards,
  card => if "key" in card { simple-card(card) } else { fastscore-card(card) },
  // All backs are alike, so that a hand can be kept secret in War.
  card => card-back(navy, white, [Rinkside], data.title),
)

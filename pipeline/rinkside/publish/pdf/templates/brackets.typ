#import "theme.typ": *

#let tally(marks) = stack(dir: ltr, spacing: 1.5pt, ..range(marks.count).map(_ => {
  if marks.round { circle(radius: 2.8pt, stroke: pencil) } else { score-box }
}))

#let entrant(side) = if "name" in side {
  set text(size: 9.5pt, weight: if side.won { "bold" } else { "regular" })
  grid(
    columns: (auto, auto, 1fr, auto), column-gutter: 3pt, align: horizon,
    caption(size: 7pt, side.seed), swatch(side.colors), fit(side.name), figures(size: 9pt, side.score),
  )
} else {
  align(right, tally(side.marks))
}

#let tree(page-data) = layout(area => {
  let column = area.width / page-data.rounds.len()
  let top-room = 50pt
  let row = calc.min((area.height - top-room - 10pt) / page-data.last_row, 56pt)
  let small = between(6.5pt, row * 0.42, 8.5pt)
  let y(number) = top-room + number * row
  let at(x, y, width, height, alignment, body) = place(
    dx: x + 4pt, dy: y, block(width: width - 8pt, height: height, align(alignment, body)),
  )
  for (index, round) in page-data.rounds.enumerate() {
    place(dx: index * column, block(
      width: column - 2pt, height: 17pt, fill: navy, inset: (x: 4pt),
      align(center + horizon, fit(text(fill: white, weight: "bold", size: 9.5pt, round.name))),
    ))
    at(index * column, 20pt, column - 2pt, 8pt, center + top, fit(caption(size: 7.5pt, round.terms)))
  }
  for series in page-data.series {
    let x = series.column * column
    let (high, low) = series.sides.map(side => y(side.row))
    // The last line is drawn just inside the page's margin.
    let width = column - 2pt
    place(dx: x + width, dy: high, line(angle: 90deg, length: low - high, stroke: (paint: navy, cap: "square")))
    for side in series.sides {
      let start = if side.fed_from == none { x } else { (side.fed_from + 1) * column - 2pt }
      let stroke = (paint: navy, dash: if side.reseeded { "densely-dashed" })
      place(line(start: (start, y(side.row)), end: (x + width, y(side.row)), stroke: stroke))
      at(x, y(side.row) - 17pt, width, 14pt, left + bottom, entrant(side))
      at(x, y(side.row) + 3pt, width, 8pt, left + top, fit(caption(size: small, side.below)))
    }
    if series.exit != "" { at(x, (high + low) / 2 - 4pt, width, 8pt, right + horizon, caption(size: small, series.exit)) }
    if series.champion != none {
      let height = calc.min(46pt, low - high - 32pt)
      at(x + 6pt, (high + low - height) / 2 - 3pt, width - 12pt, height, center, block(
        width: 100%, height: 100%, radius: 4pt, fill: ice, stroke: 1pt + red, inset: 6pt,
        stack(
          spacing: 9pt,
          text(size: 9pt, weight: "bold", fill: red)[Champion],
          fit(text(size: 14pt, weight: "bold", series.champion)),
        ),
      ))
    }
  }
})

#let round-robin(games) = {
  let goals(value) = if value == "" { score-box } else { figures(size: 8.5pt, weight: "bold", value) }
  set text(size: 9pt)
  topic[Round robin]
  grid(columns: (1fr,) * 3, column-gutter: 9pt, row-gutter: 2pt, fill: ice, inset: (x: 4pt, y: 1.5pt), ..games.map(game => grid(
    columns: (1fr, 18pt, 1fr, 15pt, 12pt), rows: 11.5pt, column-gutter: 3pt, align: left + horizon,
    fit(game.visitor), goals(game.visitor_goals), fit(game.home), goals(game.home_goals),
    caption(size: 7pt, game.ending),
  )))
}

#let brackets(part) = for bracket in part {
  for (index, page-data) in bracket.pages.enumerate() {
    pagebreak(weak: true)
    title(bracket.title, lead: bracket.lead, listed: index == 0)
    block(width: 100%, height: 1fr, tree(page-data))
    if index + 1 == bracket.pages.len() and bracket.round_robin.len() in range(1, 19) {
      round-robin(bracket.round_robin)
    }
    if index + 1 == bracket.pages.len() and bracket.notes.len() in range(1, 11) {
      block(above: 8pt, width: 100%, fill: ice, inset: 7pt, radius: 3pt, text(size: 8.5pt, bracket.notes.join(linebreak())))
    }
  }
  if bracket.pages == () or bracket.round_robin.len() > 18 {
    pagebreak(weak: true)
    title(bracket.title, listed: bracket.pages == ())
    round-robin(bracket.round_robin)
  }
}

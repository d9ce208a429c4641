// Simple Seasons: how to play a game, its options, and the face of a card.
#import "../theme.typ": *
#import "../card_sheets.typ": face

#let game(part) = [
  #topic[Reading a card]
  The *key* turns a roll total into goals. *H-Ice*, *OT* and *SO* are targets: you make one by rolling that number or
  less. *Defense* is added to the other team's roll, so lower is better; use the Home number when the card's team is
  at home, and the Visitor number when it is away. The line under the name is the real finish: record, points, place
  and playoff seed, with \* for the champion.

  #topic[Regulation]
  + *The visitor rolls* the twenty-sided die and adds the home card's Home defense. Its key gives its goals.
  + *The home team rolls*, adds the visiting card's Visitor defense and reads its own key.
  + *Home ice.* The home team rolls once more, adding nothing, and scores another goal if it makes its H-Ice.

  Read a total below 1 as 1 and a total above 20 as 20.
  #if part.options.natural_rolls [
    In steps 1 and 2 only, the die itself can matter:

    - *A 20* earns a second roll at once, with the same additions. Add the goals of both.
      #if part.options.exploding_twenties [Each further 20 earns another.] else [A 1 or 20 on it is nothing special.]
    - *A 1 by the home team* hands step 3 to the visitor, who rolls against the home card's H-Ice.
    - *A 1 by the visitor* gives the home team one more H-Ice roll, after step 3.
  ]

  #topic[A level game]
  *This season:* #part.overtime

  #if part.format == "none" [In the playoffs, each period of overtime] else [Any period of overtime, in the playoffs too,]
  is played like this:

  + Each team's target is its OT plus the other team's defense, but never below 1 or above 19. The visitor rolls, then
    the home team.
  + If only one of them makes its target, it wins by a goal.
    #if part.options.home_ice_answers [If that is the visitor, the home team first rolls, and wins by making its H-Ice.]
  + If both do, or neither, the home team wins by making its H-Ice. If it misses, the period is scoreless.

  #if part.shootout [A *shootout* is the same with SO for OT. Repeat it until someone wins, and give the winner one goal.]

  #topic[Neutral ice and other seasons]
  On neutral ice both teams use their Visitor defense, and all H-Ice rolls are left out. Between cards of different
  seasons, each team also adds its historical modifier to its regulation roll, but not to a target.
]

#let options(on) = {
  option([No naturals], not on.natural_rolls)[A 1 or a 20 is a roll like any other.]
  option([Exploding twenties], on.exploding_twenties)[Keep rolling for as long as the 20s come.]
  option([Home ice answers], on.home_ice_answers)[When only the visitor makes its OT or SO, the home team can still win on H-Ice.]
}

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

#let team-card(card) = face(card, grid(
  columns: (7fr, 5fr), rows: (5pt, 1fr, 42pt), column-gutter: 5pt, row-gutter: 1pt,
  grid.cell(colspan: 2, ruled-heading(card)[Key]),
  grid.cell(colspan: 2, key(card)),
  number-boxes(card, [Roll at or under], (("H-Ice", card.home_ice), ("OT", card.overtime), ("SO", card.shootout))),
  number-boxes(card, [Defense], (("Home", card.home_defense), ("Visitor", card.visitor_defense))),
))

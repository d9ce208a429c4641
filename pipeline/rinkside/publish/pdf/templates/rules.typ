// How to play a game, true scores where they are in use, and how to play the season: a page each.
#import "theme.typ": *
#import "engines/" + data.engine + ".typ" as engine

#let example(game) = {
  let (header, ..rows) = game.rows
  topic[An example: #game.score]
  table(
    columns: (1fr,) * header.len(), align: center + horizon, stroke: hairline, inset: (x: 2pt, y: 0.45em),
    ..header.map(name => head-cell(text(size: 0.8em, name))),
    ..rows.flatten().map(cell => fit(figures(size: 0.85em, cell))),
  )
  caption(size: 0.85em, game.legend)
}

#let true-score-rule(rule) = {
  topic(rule.title)
  par(rule.text)
  if rule.chart == () { return }
  let (header, ..rows) = rule.chart
  table(
    columns: (1fr, 1fr, 4fr), inset: 0.5em,
    stroke: (x, y) => (top: if y > 0 and rows.at(y - 1).first() != "" { 1pt + navy } else { hairline }),
    ..header.map(head-cell),
    ..rows.map(((score, rolls, what)) => (strong(score), figures(rolls), what)).flatten(),
    table.hline(stroke: 1pt + navy),
  )
}

#let season(part) = [
  #topic[The regular season]
  Play the schedule in order and tally each result on the standings sheet. #part.borrowed

  - *Overtime.* #part.overtime
  - *Points.* #part.points
  - *Ranking.* #part.ranking

  #topic[The playoffs]
  #for line in part.series { par(hanging-indent: 1.4em, spacing: 0.65em, line) }
  #block(part.playoffs)

  #topic[Options]
  #engine.options(part.options)
  #option([True scores], part.true_scores != ())[
    Rinkside's own rules for the last minute and for overtime.
    #if part.true_scores == () [Print with #"--true-scores" for this season's numbers.]
  ]
  - *Events.* #part.draw Apply it to that game and shuffle it back.
    #if part.has_home_ice [An H-Ice shift does nothing on neutral ice.]

  #topic[Other ways to play]
  - *Tournament.* Seed any teams in a knockout, with byes for the best, or shuffle the cards for the pairings.
  - *Ladder.* Line the teams up from worst to best. The bottom two play, and each winner meets the next one up.
  - *War, for two.* Deal each player 3 cards from a deck under 20, 4 from one under 30, or else 5. Both choose a card in
    secret and play to a winner, taking turns at home. The winner keeps both cards, and both players draw one while the
    deck lasts. Win every card, or hold more of them after an agreed number of turns.
]

#let rules(part) = {
  set par(leading: 0.6em, spacing: 0.95em)
  set list(spacing: 0.75em, marker: text(fill: red)[•])
  set enum(spacing: 0.75em, numbering: number => text(fill: red, weight: "bold")[#number.])
  title("Rules: playing a game", lead: [
    #part.game Hockey in Rinkside's words, with its rulings where the
    published rules leave a point open.
  ])
  block(height: 1fr, fit-text(13pt, {
    engine.game(part)
    if part.example != none { example(part.example) }
  }))
  pagebreak()
  if part.true_scores != () {
    title("Rules: true scores", lead: [
      Rinkside's own house rules, with the numbers for #data.title. Where they differ from the page before, they win.
    ])
    block(height: 1fr, fit-text(13pt, part.true_scores.map(true-score-rule).join()))
    pagebreak()
  }
  title("Rules: playing the season")
  block(height: 1fr, fit-text(13pt, season(part)))
}

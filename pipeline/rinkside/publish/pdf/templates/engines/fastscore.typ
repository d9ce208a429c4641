// Fastscore: how to play a game, its options, and the face of a card.
#import "../theme.typ": *
#import "../card_sheets.typ": face

#let game(part) = [
  #topic[Dice and ratings]
  Choose one die for the tens and the other for the units, so that a 3 and a 6 read as 36. Before the game, work out
  each team's *rating*: its own offense plus the other team's defense. That is its row of the scoring chart. #if part.extended [
    Use Rinkside's extended chart, for both teams, whenever either card calls for it.
  ] else [Use row 0 for anything lower and row 20 for anything higher.]
  #let edge = part.options.at("home_edge", default: if part.options.home_ice { 3 } else { 0 })
  #if edge > 0 [Home ice is in use: add #edge to the home rating and take #edge from the visitor's.]

  #topic[Regulation]
  + *The visitor rolls* and finds the roll in its row. The top of that column is its goals for the period.
  + *The home team* does the same in its own row.
  + Play three periods and add up the goals.

  #if part.options.clutch [Clutch is in use: a starred team that is one or two down after two periods rolls twice in the third.]
  You may also stop after two periods and play the third in a more detailed hockey game.

  #topic[A level game]
  *This season:* #part.overtime

  #if part.format in ("none", "full_period") [In the playoffs, each period of sudden death] else [
    A period of sudden death, in the playoffs too,
  ] is played like this:

  + Take 5 off both ratings, with any home ice already in them.
  + The team with the higher rating rolls first. Compare them before you hold them to the chart; if they are equal, the
    home team starts.
  + Any goal ends the game, and counts as one whatever the chart shows.
  + If the first team misses, the other rolls. If it misses too, the period is scoreless.

  #if part.format == "full_period" [In the regular season, overtime is *played in full*: both teams roll, with those ratings and in that order, and every goal on the chart counts.]
  #if part.shootout [
    In a *shootout* both teams roll on their overtime ratings, visitor first, until one scores and the other does not.
    Give the winner one goal.
  ]

  #topic[Neutral ice and other seasons]
  The home ice option does nothing on neutral ice. Between teams of different seasons, each adds its historical
  modifier to its rating.
]

#let options(on) = {
  option([Home ice], on.home_ice)[Add 3 to the home team's rating and take 3 from the visitor's.]
  option([Clutch], on.clutch)[
    A starred team that is one or two goals down after two periods rolls twice in the third and keeps the better roll.
  ]
}

#let team-card(card) = face(card, {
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
    grid.cell(colspan: 2, inset: (bottom: 3pt), text(size: 8pt)[#if card.extended [Extended row] else [Chart row] = this offense + their defense]),
  )
})

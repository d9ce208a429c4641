// Two pages: how to play a game, and how to play the season.
#import "theme.typ": *

#let option(name, on, body) = [- *#name* #text(fill: if on { red } else { muted }, if on [(in use).] else [(off).]) #body]

#let simple-game(part) = [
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

#let simple-options(on) = {
  option([No naturals], not on.natural_rolls)[A 1 or a 20 is a roll like any other.]
  option([Exploding twenties], on.exploding_twenties)[Keep rolling for as long as the 20s come.]
  option([Home ice answers], on.home_ice_answers)[When only the visitor makes its OT or SO, the home team can still win on H-Ice.]
}

#let fastscore-game(part) = [
  #topic[Dice and ratings]
  Choose one die for the tens and the other for the units, so that a 3 and a 6 read as 36. Before the game, work out
  each team's *rating*: its own offense plus the other team's defense. That is its row of the scoring chart. Use row 0
  for anything lower and row 20 for anything higher.
  #if part.options.home_ice [Home ice is in use: add 3 to the home rating and take 3 from the visitor's.]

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

#let fastscore-options(on) = {
  option([Home ice], on.home_ice)[Add 3 to the home team's rating and take 3 from the visitor's.]
  option([Clutch], on.clutch)[
    A starred team that is one or two goals down after two periods rolls twice in the third and keeps the better roll.
  ]
}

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
  #if part.engine == "simple" { simple-options(part.options) } else { fastscore-options(part.options) }
  - *Events.* #part.draw Apply it to that game and shuffle it back.
    #if part.engine == "simple" [An H-Ice shift does nothing on neutral ice.]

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
  let simple = part.engine == "simple"
  title("Rules: playing a game", lead: [
    #if simple [Simple Seasons Hockey] else [Fastscore Hockey] in Rinkside's words, with its rulings where the
    published rules leave a point open.
  ])
  block(height: 1fr, fit-text(13pt, {
    if simple { simple-game(part) } else { fastscore-game(part) }
    if part.example != none { example(part.example) }
  }))
  pagebreak()
  title("Rules: playing the season")
  block(height: 1fr, fit-text(13pt, season(part)))
}

#import "theme.typ": *
#import "engines/" + data.engine + ".typ" as engine
#import "card_sheets.typ": card-back, card-sheets

#let team-cards(cards) = card-sheets(
  "Team cards",
  cards,
  engine.team-card,
  // All backs are alike, so that a hand can be kept secret in War.
  card => card-back(navy, white, [Rinkside], data.title),
)

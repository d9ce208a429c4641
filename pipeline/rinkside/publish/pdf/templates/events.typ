#import "theme.typ": *
#import "card_sheets.typ": card-back, card-sheets, frame

#let effects(card) = table(
  columns: (1fr, auto), align: (left + horizon, right + horizon), inset: (x: 7pt, y: 4.5pt), fill: ice,
  stroke: (x, y) => if y > 0 { (top: 1.5pt + white) },
  ..card.effects.map(((target, shift)) => (
    text(size: 11pt, upper(target.first()) + target.slice(1)), figures(size: 14pt, weight: "bold", shift),
  )).flatten(),
)

#let event-card(deck, card) = frame(red, grid(
  columns: 100%, rows: (45pt, 1fr, auto, auto), align: center + horizon, inset: (x: 7pt, y: 5pt),
  grid.cell(fill: red, {
    set text(fill: white)
    stack(spacing: 7pt, fit(text(size: 8pt, deck.name)), fit(text(size: 15.5pt, weight: "bold", card.name)))
  }),
  block(height: 100%, fit-text(12pt, {
    if card.text.len() < 100 and card.effects.len() < 4 {
      block(below: 1em, rink(70pt, paint: luma(175), accent: luma(175)))
    }
    emph(wrap-words(card.text))
  })),
  if card.effects == () [No effect in this game.] else { effects(card) },
  caption(size: 6.5pt, {
    if card.copies > 1 [*Make #card.copies copies of this card.* \ ]
    [#deck.draw \ It lasts one game. Then shuffle it back.]
  }),
))

#let event-deck(deck) = card-sheets(
  "Event deck", deck.cards, card => event-card(deck, card), card => card-back(red, white, [Event], deck.name),
)

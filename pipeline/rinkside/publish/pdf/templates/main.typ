#import "theme.typ": *
#import "cover.typ": cover
#import "cards.typ": team-cards
#import "events.typ": event-deck
#import "brackets.typ": brackets
#import "rules.typ": rules
#import "sheets.typ": schedule, scoresheets, standings
#import "tables.typ": chart, franchises, modifiers, ratings

// With no date, the same options give the same bytes.
#set document(title: data.title + ": print and play", author: "Rinkside", date: none)
#set page(paper: data.paper, margin: (x: 0.55in, top: 0.55in, bottom: 0.7in), footer: footer)
#set text(font: "Libertinus Serif", size: 10pt, lang: "en", hyphenate: false, ligatures: false)
#set par(leading: 0.55em, spacing: 0.8em)

#let templates = (
  cover: cover,
  rules: rules,
  chart: chart,
  ratings: ratings,
  cards: team-cards,
  schedule: schedule,
  scoresheets: scoresheets,
  standings: standings,
  brackets: brackets,
  modifiers: modifiers,
  franchises: franchises,
  events: event-deck,
)

#for (name, part) in data.parts {
  pagebreak(weak: true)
  templates.at(name)(part)
}

// The pages to look things up in.
#import "theme.typ": *

#let star = figures(fill: red, size: 1.7em, top-edge: 0.55em, bottom-edge: 0.1em)[★]

#let chart(part) = {
  title("Fastscore scoring chart" + if part.extended { ", extended" }, lead: [
    Find the team's rating: its offense plus the other team's defense. Roll two dice, one for the tens and one for the
    units. The column that holds the roll gives the period's goals. In overtime, take 5 off the rating.
    #if part.extended [
      Rows 0 to 20 are the published chart. The rows with a red rating are Rinkside's own, for teams beyond its reach.
    ]
  ])
  let (size, head) = if part.extended { (10pt, 8.5pt) } else { (13pt, 1em) }
  let rows(rows, depth) = table(
    columns: (if part.extended { 1.25fr } else { 1fr }, ..(1fr,) * 5), rows: (24pt, ..(1fr,) * depth),
    align: center + horizon, inset: 1pt,
    fill: stripes, stroke: (x, y) => if y <= rows.len() { (left: if x == 1 { 1pt + navy } else if x > 1 { hairline }) },
    table.header(..("Rating", "0 goals", "1 goal", "2 goals", "3 goals", "4 goals").map(name => head-cell(text(size: head, name)))),
    ..rows.map(row => (
      fit({
        figures(size: size, weight: "bold", fill: if row.ours { red } else { navy }, row.rating)
        if row == part.rows.first() { caption[ or less] } else if row == part.rows.last() { caption[ or more] }
      }),
      ..row.bands.map(band => figures(size: size, band)),
    )).flatten(),
    table.hline(stroke: 1pt + navy),
  )
  let depth = calc.ceil(part.rows.len() / if part.extended { 2 } else { 1 })
  let columns = part.rows.chunks(depth).map(chunk => rows(chunk, depth))
  block(height: 1fr, grid(columns: (1fr,) * columns.len(), rows: 100%, column-gutter: 14pt, ..columns))
}

#let ratings(part) = {
  title("Fastscore ratings", lead: [
    A higher offense is better, and so is a lower defense. #star marks a clutch team, whose record beat its goals.
    Source: #part.source.
  ])
  let records = part.teams.any(team => team.record != "")
  let number(value) = figures(size: 11.5pt, weight: "bold", value)
  table(
    columns: (0.55in, 1fr, 0.8in, 0.8in, 0.7in, if records { 1fr } else { 0pt }),
    rows: (20pt, between(16pt, 8.3in / part.teams.len(), 30pt)), inset: (x: 6pt, y: 0pt),
    align: (x, y) => horizon + if x in (2, 3, 4) { center } else { left }, fill: stripes, stroke: none,
    table.header(..("Code", "Team", "Offense", "Defense", "Clutch", if records { "Real finish" }).map(head-cell)),
    ..part.teams.map(team => (
      fit(figures(size: 8.5pt, team.code)),
      fit[#swatch(team.colors, size: 8pt) #h(2pt) #text(size: 11.5pt, team.name)],
      number(team.offense), number(team.defense), if team.clutch { star },
      if records { fit(text(size: 9.5pt, team.record)) },
    )).flatten(),
    table.hline(stroke: 1pt + navy),
  )
}

#let franchises(part) = {
  set text(size: 11pt)
  let club(club) = block(breakable: false, spacing: 0pt, width: 100%, inset: (y: 5.8pt), stroke: (bottom: hairline), {
    for (index, spell) in club.spells.enumerate() {
      set text(weight: "bold", fill: navy) if spell.current
      block(spacing: 5.8pt, grid(
        columns: (26pt, 1fr, 52pt), column-gutter: 4pt, align: horizon,
        fit(figures(size: 8pt, spell.code)),
        fit[#if index > 0 { caption[→ ] }#spell.name], spell.years,
      ))
    }
    if club.note != "" { block(spacing: 5.8pt, inset: (left: 30pt), caption(emph(wrap-words(club.note)))) }
  })
  title("Franchise guide", lead: [
    Every club, oldest first, with each name that it has had. The teams of #part.season are in bold.
    Years run from autumn to spring.
  ])
  // Two columns of equal depth, or as many pages as it takes.
  layout(area => {
    let clubs = part.clubs.map(club)
    let depths = clubs.map(club => measure(club, width: (area.width - 24pt) / 2).height)
    let half = range(clubs.len() + 1).find(count => 2 * depths.slice(0, count).sum(default: 0pt) >= depths.sum())
    grid(columns: (1fr, 1fr), column-gutter: 24pt, clubs.slice(0, half).join(), clubs.slice(half).join())
  })
}

#let modifiers(part) = {
  title("Historical modifiers", lead: [
    For games between cards of different seasons. Each team takes its own season's row and its opponent's column, and
    adds that number to its #part.adds_to. The two then meet halfway between their seasons' scoring.
    #if part.goals [Goals are an average team's in one game. This chart is Rinkside's own, worked out from the cards.]
  ])
  let strong(season, body) = text(weight: if season == part.season { "bold" } else { "regular" }, body)
  let modifier(value) = figures(size: 8.5pt, value, ..if value == "0" { (fill: muted) } else { (weight: "bold") })
  let before = if part.goals { (62pt, 30pt) } else { (72pt,) }
  let height = if part.others == () and part.grids.len() == 1 { 22pt } else { 14pt }
  for (seasons, rows) in part.grids {
    table(
      columns: (..before, ..(1fr,) * seasons.len()), rows: (62pt, height),
      align: center + horizon, inset: 1pt, stroke: hairline,
      fill: (x, y) => {
        let down = if y > 0 { rows.at(y - 1).season }
        let across = if x >= before.len() { seasons.at(x - before.len()) }
        if down != none and down == across { luma(200) } else if part.season in (down, across) { ice }
      },
      table.header(
        head-cell[Your \ season], ..if part.goals { (head-cell(text(size: 8.5pt)[Goals]),) },
        ..seasons.map(season => head-cell(rotate(-90deg, reflow: true, box(width: 58pt, fit(text(size: 9pt, season)))))),
      ),
      ..rows.map(row => (
        fit(strong(row.season, row.season)), ..if part.goals { (caption(row.goals),) }, ..row.cells.map(modifier),
      )).flatten(),
    )
  }
  if part.others != () {
    topic[#part.season against other seasons]
    block(sticky: true, caption[The first number is for the team of #part.season, and the second for its opponent.])
    let pairs = part.others.map(((season, ours, theirs)) => block(fill: ice, inset: 2.5pt, grid(
      columns: (1fr, 17pt, 17pt), align: (x, y) => horizon + if x == 0 { left } else { right },
      fit(text(size: 9pt, season)), modifier(ours), modifier(theirs),
    )))
    grid(columns: (1fr,) * 7, column-gutter: 4pt, row-gutter: 2pt, ..pairs)
  }
}

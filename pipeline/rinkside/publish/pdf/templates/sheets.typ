// The pages to write on.
#import "theme.typ": *

#let schedule-row(game) = {
  // Measuring is slow, and a short code always fits.
  let code(team) = if team.len() <= 3 { figures(size: 8pt, team) } else { fit(figures(size: 8pt, team)) }
  let goals(value) = if value == "" { score-box } else {
    box(width: 15pt, height: 11.5pt, align(center + horizon, figures(size: 8pt, weight: "bold", value)))
  }
  block(spacing: 1.8pt, grid(
    columns: (15pt, 1fr, auto, 9pt, 1fr, auto, 23pt), column-gutter: 1.5pt, align: right + horizon,
    caption(size: 6.5pt, str(game.number)),
    code(game.visitor), goals(game.goals.at(0)),
    caption(size: 7.5pt, if game.neutral [*v*] else [at]),
    code(game.home), goals(game.goals.at(1)),
    if game.endings.len() <= 5 { caption(size: 6.5pt, game.endings) } else { fit(caption(game.endings)) },
  ))
}

#let club-schedule(club) = {
  pagebreak(weak: true)
  title(club.title, lead: club.lead)
  set text(size: 9pt)
  // An era with no overtime has no use for the sixth column.
  let kept(cells) = if club.has_endings { cells } else { cells.slice(0, 5) + cells.slice(6) }
  let heads = ("#", "Date", "Opponent", "For", "Agst", "", "Result", "Record", "Scorers and goalie")
  table(
    columns: kept((17pt, 72pt, 118pt, 24pt, 24pt, 30pt, 30pt, 50pt, 1fr)), rows: 14.6pt, inset: (x: 3pt, y: 0pt),
    stroke: hairline, fill: stripes,
    align: kept((right, left, left, center, center, center, center, center, left)).map(side => side + horizon),
    table.header(..kept(heads).map(name => head-cell(text(size: 8pt, name)))),
    ..club.rows.map(row => kept(row).map(cell => if cell.len() > 3 { fit(cell) } else { cell })).flatten(),
  )
}

#let schedule(part) = if "clubs" in part { part.clubs.map(club-schedule).join() } else {
  // Loose pages after the first still say what they are.
  let running-head = context if query(heading).all(one => one.location().page() != here().page()) {
    align(right, caption[#data.title · #part.title])
  }
  set page(columns: 4, header: running-head, header-ascent: 20%)
  set columns(gutter: 12pt)
  place(top, scope: "parent", float: true, clearance: 9pt, {
    title(part.title, lead: part.lead)
    set par(leading: 0.45em)
    text(size: 7.5pt, part.teams.map(((code, name)) => [*#code*~#wrap-words(name)]).join[ · ])
  })
  for day in part.days {
    block(
      width: 100%, above: 4pt, below: 2.5pt, inset: (x: 3pt, y: 2.5pt), fill: ice, sticky: true,
      text(size: 8pt, weight: "bold", fill: navy, day.date),
    )
    day.games.map(schedule-row).join()
  }
}

#let scoresheets(part) = for side in range(2) {
  pagebreak(weak: true)
  let (games, count) = (13, part.columns.len())
  let team-row(role) = (table.cell(align: left + top, caption(size: 6.5pt, role)), ..([],) * (count - 1))
  title("Scoresheets", lead: part.lead, listed: side == 0)
  block(height: 1fr, table(
    columns: (0.55in, 1.5fr, ..(1fr,) * (count - 1)), rows: (20pt, ..(1fr,) * (2 * games)),
    align: center + horizon, inset: 2.5pt,
    stroke: (x, y) => (x: hairline, top: if calc.odd(y) { 1pt + navy } else { hairline }),
    fill: (x, y) => if x > 0 and part.columns.at(x - 1) in ("Reg Score", "Final") { ice },
    table.header(..("Game", ..part.columns).map(name => head-cell(fit(text(size: 8.5pt, name))))),
    ..((table.cell(rowspan: 2)[], ..team-row[Visitor], ..team-row[Home]) * games),
    table.hline(stroke: 1pt + navy),
  ))
}

#let filled-standings(part) = {
  title("Standings", lead: part.lead)
  let teams = part.filled.map(group => group.teams.len()).sum()
  let row-height = between(14pt, (8.5in - part.filled.len() * 26pt) / teams, 24pt)
  let points = part.columns.position(name => name == "PTS")
  for group in part.filled {
    block(spacing: 9pt, breakable: group.teams.len() > 16, table(
      columns: (1fr, ..(28pt,) * (part.columns.len() - 2), 52pt, 52pt), rows: (16pt, row-height),
      inset: (x: 4pt, y: 0pt), stroke: none, fill: stripes,
      align: (x, y) => horizon + if x == 0 { left } else { right },
      table.header(head-cell(fit(group.name)), ..part.columns.map(name => head-cell(text(size: 8pt, name)))),
      ..group.teams.map(team => (
        fit[#swatch(team.colors) #h(1pt) #team.name],
        ..team.cells.enumerate().map(((index, cell)) => if index == points { strong(cell) } else { cell }),
      )).flatten(),
      ..if group.line != none { (table.hline(y: group.line + 1, stroke: 0.8pt + red),) },
    ))
  }
}

#let standings(part) = if "filled" in part { filled-standings(part) } else {
  title("Standings", lead: part.lead)
  let teams = part.tables.map(group => group.teams.len()).sum()
  let row-height = between(14pt, (8.5in - part.tables.len() * 24pt) / teams, 36pt)
  let blanks = part.tallies.len() + part.columns.len()
  for group in part.tables {
    block(spacing: 8pt, breakable: group.teams.len() > 16, table(
      columns: (1.55in, 2fr, 2fr, ..(1fr,) * (part.tallies.len() - 2), ..(20pt,) * part.columns.len()),
      rows: (16pt, row-height), inset: (x: 3pt, y: 0pt), stroke: hairline,
      align: (x, y) => horizon + if x == 0 { left } else { center },
      fill: (x, y) => if x > part.tallies.len() and part.columns.at(x - part.tallies.len() - 1) == "PTS" { ice },
      table.header(
        head-cell(fit(group.name)),
        ..(part.tallies + part.columns).map(name => head-cell(inset: 0pt, text(size: 7pt, name))),
      ),
      ..group.teams.map(team => (fit[#swatch(team.colors) #h(1pt) #team.name], ..([],) * blanks)).flatten(),
    ))
  }
}

#import "theme.typ": *

#let contents = context {
  for entry in query(heading.where(level: 1)) {
    let leader = box(width: 1fr, inset: (x: 3pt), text(fill: muted, repeat(gap: 2pt)[.]))
    block(spacing: 0.75em, link(entry.location())[#entry.body#leader#entry.location().page()])
  }
}

#let pucks(teams) = {
  let per-row = calc.ceil(teams.len() / calc.ceil(teams.len() / 16))
  for row in teams.chunks(per-row) {
    block(spacing: 8pt, stack(dir: ltr, spacing: 6pt, ..row.map(team => box(
      width: 26pt, height: 26pt, radius: 50%, inset: 3pt,
      fill: rgb(team.colors.primary), stroke: 1.5pt + rgb(team.colors.rim),
      align(center + horizon, fit(figures(size: 7.5pt, weight: "bold", fill: rgb(team.colors.on_primary), team.code))),
    ))))
  }
}

#let cover(part) = {
  set text(size: 11.5pt)
  v(1fr)
  align(center, {
    text(size: 15pt, fill: red, weight: "bold", smallcaps[Rinkside print and play])
    block(above: 20pt, below: 18pt, fit(text(size: 54pt, weight: "bold", fill: navy, data.title)))
    block(below: 26pt, text(size: 14pt, style: "italic", part.summary))
    block(below: 22pt, rink(6.6in, fill: ice))
    if part.teams.len() <= 48 { pucks(part.teams) }
  })
  v(1fr)
  pad(x: 0.3in, grid(
    columns: (1fr, 1fr), column-gutter: 0.5in,
    { topic[Inside]; contents },
    {
      topic[You will need]
      [#part.dice, a pencil and scissors.]
      topic[Printing]
      [Print at actual size, so that the cards come out 2½ by 3½ inches. ]
      if data.backs [Print on both sides and flip on the long edge.] else [Print the cards on one side only.]
      if part.notes != () { topic[About this set] + wrap-words(part.notes.join(" ")) }
    },
  ))
  v(1fr)
}

// The look that all pages share. Everything in `data` is shown as plain text and never evaluated.
#let data = json(bytes(sys.inputs.bundle))

#let navy = rgb("#14284B")
#let red = rgb("#B5122B")
#let ice = rgb("#EAF0F7")
#let muted = luma(85)
#let hairline = 0.4pt + luma(165)
#let pencil = 0.55pt + luma(90)

#let between(least, length, most) = calc.max(least, calc.min(length, most))
#let figures(body, ..style) = text(font: "DejaVu Sans Mono", ..style, body)
#let caption(body, size: 8.5pt, fill: muted) = text(size: size, fill: fill, body)
#let swatch(colors, size: 7pt) = box(
  width: size, height: size, radius: 50%, baseline: 8%,
  fill: rgb(colors.primary), stroke: (size / 6) + rgb(colors.rim),
)
#let score-box = box(width: 15pt, height: 11.5pt, radius: 1.5pt, stroke: pencil)

// One line, made smaller if it would be wider than its place.
#let fit(body) = layout(place => {
  let width = measure(body).width
  if width <= place.width { body } else {
    scale(place.width / width * 100%, reflow: true, box(width: width + 1pt, body))
  }
})

// Running text at the largest size, up to `size`, at which it stays within the height of its place.
#let fit-text(size, body) = layout(place => {
  let sized(size) = block(width: place.width, { set text(size: size); body })
  let size = size
  while size > 3pt and measure(sized(size)).height > place.height { size *= 0.97 }
  sized(size)
})

// Lets a word that could be wider than its place break anywhere.
#let wrap-words(body) = {
  show regex("\\S{16,}"): word => word.text.clusters().map(box).join()
  body
}

// The lines across a rink: blue, red, blue.
#let rink-lines = grid(
  columns: (5fr, 2fr, 5fr), column-gutter: 3pt,
  ..(navy, red, navy).map(color => rect(width: 100%, height: 2pt, fill: color)),
)

// A rink from above, 200 feet by 85.
#let rink(width, paint: navy, accent: red, fill: none) = {
  let foot = width / 200
  let pen(color, feet) = calc.max(feet * foot, 0.35pt) + color
  let ring(x, y, radius, ..style) = place(
    dx: (x - radius) * foot, dy: (y - radius) * foot, circle(radius: radius * foot, ..style),
  )
  let across(x, stroke) = place(dx: x * foot, line(angle: 90deg, length: 85 * foot, stroke: stroke))
  box(width: width, height: 85 * foot, radius: 28 * foot, stroke: pen(paint, 0.9), fill: fill, clip: true, {
    for x in (11, 189) { across(x, pen(accent, 0.3)) }
    for x in (75, 125) { across(x, pen(paint, 1.2)) }
    across(100, pen(accent, 1.2))
    ring(100, 42.5, 15, stroke: pen(paint, 0.35))
    for y in (20.5, 64.5) {
      for x in (31, 169) { ring(x, y, 15, stroke: pen(accent, 0.35)) }
      for x in (31, 80, 120, 169) { ring(x, y, 1, fill: accent) }
    }
    for x in (7.5, 189) {
      place(dx: x * foot, dy: 39.5 * foot, rect(width: 3.5 * foot, height: 6 * foot, stroke: pen(accent, 0.35)))
    }
  })
}

// Puts a part in the contents and in the PDF's bookmarks.
#let bookmark(name) = place(hide(heading(level: 1, name)))

#let title(name, lead: none, listed: true) = block(below: 11pt, sticky: true, {
  if listed { bookmark(name) }
  set block(spacing: 7pt)
  grid(
    columns: (3fr, 2fr), align: (left + bottom, right + bottom), column-gutter: 12pt,
    fit(text(size: 22pt, weight: "bold", fill: navy, name)), fit(text(size: 12pt, fill: navy, data.title)),
  )
  rink-lines
  if lead != none { block(caption(size: 9.5pt, lead)) }
})

#let topic(name) = block(above: 1.25em, below: 0.6em, sticky: true, text(size: 1.2em, weight: "bold", fill: red, name))

#let head-cell(body, ..options) = table.cell(fill: navy, ..options, text(fill: white, weight: "bold", body))
#let stripes(x, y) = if calc.even(y) { ice }

#let footer = context {
  set text(size: 7pt, fill: muted)
  grid(columns: (1fr, auto), column-gutter: 12pt, data.credit, counter(page).display())
}

// A house rule, in a list of them.
#let option(name, on, body) = [- *#name* #text(fill: if on { red } else { muted }, if on [(in use).] else [(off).]) #body]

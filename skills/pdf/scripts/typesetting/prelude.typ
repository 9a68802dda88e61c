// What the code that Python writes can call, beside Typst's own functions.
#set document(date: none)
#set text(hyphenate: false, overhang: false)

// A long address or code would otherwise run out of its cell.
#show regex("[!-~]{28,}"): word => word.text.clusters().map(box).join()

// A link in the given colour, unless it only marks a figure.
#let inked(fill, it) = if it.dest.starts-with("dabhand:") { it } else { text(fill: fill, it) }

// Text in the largest size up to `size` that fits the box.
#let fitted(body, width, height, size, wraps, complaint) = context {
  let fits(size) = {
    let shown = measure(text(size: size, body), width: if wraps { width } else { auto })
    shown.width <= width and shown.height <= height
  }
  let smallest = calc.min(size, 5pt)
  let size = size
  while size > smallest and not fits(size) { size -= 0.25pt }
  if not fits(size) { panic(complaint) }
  text(size: size, body)
}

// A line in parts, with a tab between each and the next. A stop is (at, kind, leader).
#let tabbed(parts, stops, start, usual) = layout(area => {
  let x = start.first-line
  let end = start.left + area.width
  let line = for (number, part) in parts.enumerate() {
    let width = measure(part).width
    if number > 0 {
      let unset = ((calc.floor((x + 0.5pt) / usual) + 1) * usual, "left", none)
      let (at, kind, leader) = (..stops, unset).find(stop => stop.first() > x + 0.5pt)
      let lead = (right: width, decimal: width, center: width / 2).at(kind, default: 0pt)
      let gap = calc.max(calc.min(at, end - 0.2pt) - lead - x, 2pt)
      if leader == none { h(gap) } else { box(width: gap, repeat(leader)) }
      x += gap
    }
    part
    x += width
    if x > end { x = start.left + start.hanging }
  }
  par(hanging-indent: start.hanging, h(start.first-line - start.left) + line)
})

// At `x` and `y` from the page's corner. Either may be `auto`, for `dx` or `dy` from here.
#let pinned(body, x: auto, y: auto, dx: 0pt, dy: 0pt) = place(context {
  let now = here().position()
  place(
    left + top,
    dx: if x == auto { dx } else { x - now.x },
    dy: if y == auto { dy } else { y - now.y },
    body,
  )
})

// Pages as Word lays them out. `top` and `bottom` each hold what goes in that margin.
#let section(body, mark, width, height, margin, top, bottom, columns: 1, number: none, numbering: "1") = context {
  let across = width - margin.left - margin.right
  let depth(edge) = edge.distance + measure(edge.default, width: across).height
  let shown(edge, side) = context {
    let is-first = here().page() == locate(mark).page()
    let kind = if is-first and "first" in edge { "first" } else if calc.even(here().page()) { "even" } else { "default" }
    let inset = if side == alignment.top { (top: edge.distance) } else { (bottom: edge.distance) }
    block(width: 100%, height: 100%, inset: inset, align(side, edge.at(kind, default: edge.default)))
  }
  set page(
    width: width,
    height: height,
    columns: columns,
    numbering: numbering,
    margin: margin + (top: calc.max(margin.top, depth(top)), bottom: calc.max(margin.bottom, depth(bottom))),
    header: (if number != none { context if here().page() == locate(mark).page() { counter(page).update(number) } }) + shown(top, alignment.top),
    footer: shown(bottom, alignment.bottom),
    header-ascent: 0pt,
    footer-descent: 0pt,
  )
  [#metadata(none)#mark]
  body
}

// A footnote whose text is whole paragraphs.
#let word-note(entry) = grid(
  columns: (10pt, 1fr),
  text(size: 7pt, counter(footnote).display(at: entry.note.location())), entry.note.body,
)

#let notes = json("notes.json")
#let theme(role) = rgb(notes.colors.at(role))
// Inks for white paper, whatever the lecture's theme.
#let (ink, quiet, rule, accent) = (rgb("#171B24"), rgb("#596275"), rgb("#D5D9E2"), rgb("#0B6B4F"))
#let picture(path, edge) = block(radius: 4pt, clip: true, stroke: 0.5pt + edge, image(path, width: 100%))

#set document(title: notes.title, author: notes.presenter, date: none)
#set text(font: "Inter", size: 9.5pt, fill: ink, lang: "en")
#set par(leading: 0.62em, spacing: 0.95em)
#set page(paper: "a4", margin: (x: 18mm, top: 18mm, bottom: 22mm), footer: context {
  set text(size: 8pt, fill: quiet)
  grid(columns: (1fr, auto), gutter: 1em, notes.title, counter(page).display())
})
#show heading: set text(size: 16pt, weight: 700)
#show heading: set block(above: 1.8em, below: 0.7em)
#show link: set text(fill: accent)

#page(fill: theme("background"), footer: none, align(horizon, {
  set text(fill: theme("text"))
  text(size: 12pt, weight: 600, tracking: 0.12em, fill: theme("lanes"))[LECTURE NOTES]
  let size = if notes.title.len() < 60 { 40pt } else { 24pt }
  block(above: 7mm, below: 8mm, par(leading: 0.45em, text(size: size, weight: 700, notes.title)))
  block(below: 16mm, text(size: 13pt, fill: theme("secondary"), notes.byline))
  picture(notes.cover, theme("edge"))
}))

#let has-parts = notes.chapters.any(chapter => chapter.part != "")
#show outline.entry.where(level: 1): entry => if has-parts { block(above: 1.2em, strong(entry)) } else { entry }
#outline(title: [Contents], indent: 0pt)

#for (index, chapter) in notes.chapters.enumerate() {
  if chapter.part != "" and (index == 0 or notes.chapters.at(index - 1).part != chapter.part) {
    pagebreak(weak: true)
    show heading: set text(size: 24pt, fill: accent)
    heading(chapter.part)
  }
  heading(level: if chapter.part == "" { 1 } else { 2 }, numbering: (..) => text(fill: accent, str(index + 1)), chapter.title)
  block(sticky: true, text(fill: quiet)[At #chapter.time in the video])
  for passage in chapter.passages {
    block(breakable: false, grid(
      columns: (88mm, 1fr),
      gutter: 6mm,
      picture(passage.picture, rule),
      for beat in passage.beats { par(beat) },
    ))
  }
  if chapter.figures.len() > 0 {
    set text(size: 8pt)
    set par(spacing: 0.62em)
    table(
      columns: (1.3fr, 1fr, 36mm),
      stroke: (_, _) => (bottom: 0.5pt + rule),
      inset: (left: 0pt, right: 8pt, y: 4.5pt),
      table.header(..("Figure", "Arithmetic", "Source").map(name => text(weight: 600, fill: quiet, name))),
      ..chapter.figures.map(figure => (
        {
          figure.before + text(weight: 700, figure.said) + figure.after
          if figure.meaning != "" { linebreak() + text(fill: quiet, figure.meaning) }
        },
        figure.arithmetic,
        {
          figure.origin
          for number in figure.sources [ #link(label("source-" + str(number)))[\[#number\]]]
        },
      ).map(cell => table.cell(breakable: false, cell))).flatten(),
    )
  }
}

#if notes.sources.len() > 0 {
  heading[Sources]
  for (index, source) in notes.sources.enumerate(start: 1) {
    [#grid(columns: (8mm, 1fr), text(fill: accent)[\[#index\]], source) #label("source-" + str(index))]
  }
}

#if notes.reading.len() > 0 {
  heading[Further reading]
  for entry in notes.reading {
    block(breakable: false, {
      text(weight: 600, entry.title)
      if entry.author != "" { linebreak() + text(fill: quiet, entry.author) }
      if entry.link != "" { linebreak() + link(entry.link, entry.link) }
    })
  }
}

# yaml-language-server: $schema=../schema/storyboard.json
id: title
title: Why a language model is slow
scene: board
items:
  chat:
    writing:
      what you paste: {value: "${my.prompt}", color: link, together: true}
      what it answers: 13
    words: In short, these pages say that moving numbers costs more than multiplying them.
  ask: {text: "Why is *writing* so slow?", color: lanes}
beats:
  - say: Paste ${"a few lines" if my.prompt < 500 else "a few pages" if my.prompt < 10000 else "page after page"} of a long report into a chatbot, and it swallows the whole lot at once.
    show: chat.what you paste
    claim: my.prompt >= 16
  - say: Then it answers, and the answer trickles out word by word, slowly enough for you to watch.
    show: chat
  - say: It's the same model, on the same chip. Why should writing be so much harder than reading?
    show: [ask, chat]

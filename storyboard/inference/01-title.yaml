# yaml-language-server: $schema=../schema/storyboard.json
id: title
title: Why a language model is slow
scene: title
with: {subtitle: The bytes behind every word}
beats:
  - say: Paste a few pages into a chatbot, and it swallows them at once. Then it answers, word by word, slowly enough to watch. Why should writing be so much harder than reading?
    show: card

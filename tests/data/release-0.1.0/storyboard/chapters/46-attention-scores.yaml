# yaml-language-server: $schema=../schema/storyboard.json
id: attention-scores
title: What attention computes
scene: attention-scores
beats:
  - say: In this sentence, what does the word "${scene.asker}" refer to? To decide, you had to look at the other words.
    show: sentence
  - say: A language model does the same, drawing most on the words that matter. That step is called attention.
    show: attend
  - say: Models split text into tokens, here one to a word. Each token gets a short list of numbers, its query, for what it seeks.
    show: queries
  - say: Each also gets a key, for what it offers. A trained model works these out; ours are made up.
    show: keys
  - say: To see how well a query fits a key, multiply them, number by number.
    show: multiply
  - say: Add up the products, divide by a fixed scale, and we have a score.
    show: score
  - say: The same query now meets every key in turn. Some fit poorly and score low, and "${scene.best}" scores highest.
    show: row
  - say: Every other query does likewise. That is one matrix product, with a score for each pair of tokens.
    show: grid
  - say: Next, scores must become shares. Take the exponential of each, which makes them all positive.
    show: exponentials
  - say: Then divide by their total, so that each row adds up to one. This is softmax.
    show: softmax
  - say: Each token has a third list, its value, which is what it hands over.
    show: values
  - say: Multiply each value by its share, and add. This row of output draws ${scene.share | %, 2 digits} of its mix from "${scene.answer}".
    show: blend
  - say: Doing that for every row is a second matrix product, and attention is done.
    show: outputs
  - say: Now look at the shapes. The inputs and the output are long in just one direction. The grid is as long as the text in both.
    show: shapes

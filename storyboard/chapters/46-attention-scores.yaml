# yaml-language-server: $schema=../schema/storyboard.json
id: attention-scores
title: What attention computes
scene: attention-scores
beats:
  - say: Here's our last puzzle. Can the very same calculation be made to run much faster? First, the calculation. In this sentence, what does "${scene.asker}" mean?
    show: sentence
  - say: You looked back at the other words, and one mattered most. A language model does that too, and the step is called attention.
    show: attend
  - say: Each word, or token, gets a short list of numbers, drawn here as bars. This is its query, which says what it's looking for.
    show: queries
  - say: It also gets a key, which says what it has to offer. Can you spot the key that looks like our query?
    show: keys
    hold: 2 s
  - say: To measure that likeness, multiply them, number by number. Wherever they agree, the product is positive.
    show: multiply
  - say: Add up the products, divide by a fixed scale, and we have a score for this pair of words.
    show: score
  - say: Now our query visits every key in turn. Most fit poorly, and "${scene.best}" scores highest.
    show: row
  - say: We'd like proportions, so first take the exponential of each score, which makes them all positive.
    show: exponentials
  - say: Then divide by the total, so that they add up to one. That recipe is called softmax. The proportions are called attention weights. They're not the weights that the model learned.
    show: softmax
  - say: Each token has a third list, its value, which is what it hands over.
    show: values
  - say: Shrink each value to its proportion, and add them up. So our word's output comes ${scene.share | %, 2 digits} from "${scene.answer}".
    show: blend
  - say: That was one row. Every other token does the same, and their scores fill a square, the score matrix.
    show: outputs
  - say: A model that writes text hides each word's later neighbours. We'll keep the whole square, since our trick works either way.
    show: causal
  - say: Now look at the shapes. The inputs and the output are thin. But the square is as long as the text in both directions.
    show: shapes

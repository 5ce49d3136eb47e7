// Finds words in the transcript as people type them: whatever their case, accents, punctuation and digit groups.
"use strict";

const TYPED_AS = { "μ": "u", "×": "x", "−": " ", "'": "", "’": "", "%": "%" };

// The folded text, and for each of its places the place in `text` that it came from.
function fold(text) {
  let folded = "";
  const origins = [];
  for (const { 0: character, index } of text.matchAll(/./gsu)) {
    const inNumber = /^\d[.,]\d$/.test(text.slice(index - 1, index + 2));
    const plain = inNumber ? character.replace(",", "")
      : character.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[μ×−\p{P}]/gu, sign => TYPED_AS[sign] ?? " ");
    folded += plain;
    origins.push(...Array(plain.length).fill([index, index + character.length]));
  }
  return { folded, origins };
}

function queryWords(query) {
  // `150us` is a number and its unit, and `h100` is one word.
  return fold(query).folded.replace(/\b([\d.]+)(?=\p{L})/gu, "$1 ").split(/\s+/).filter(Boolean);
}

function* rangesOf(words, element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const { folded, origins } = fold(node.data);
    for (const word of words) {
      for (let at = -1; (at = folded.indexOf(word, at + 1)) >= 0;) {
        const [startOffset, endOffset] = [origins[at][0], origins[at + word.length - 1][1]];
        yield new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
      }
    }
  }
}

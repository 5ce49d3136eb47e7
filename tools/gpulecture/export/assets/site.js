// What the lecture and the labs share: figures' notes, a memory of the reader's work, and a video that may not load.
"use strict";

const video = document.querySelector("video");
const notice = document.querySelector(".notice");
// Several sites may share a host, and all pages opened from disk share one store.
const siteKey = new URL("..", document.currentScript.src).pathname;

// A browser may be set to keep nothing, and the pages work without it.
function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(siteKey + name));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(siteKey + name, JSON.stringify(value));
  } catch {}
}

function reportMissingVideo() {
  notice.textContent = `The video (${video.getAttribute("src")}) is missing, or this browser cannot play it.`;
}

video.addEventListener("error", reportMissingVideo);
if (video.error) reportMissingVideo();

for (const figure of document.querySelectorAll(".figure")) {
  figure.addEventListener("click", () => document.getElementById(figure.dataset.note).showModal());
}

for (const note of document.querySelectorAll(".note")) {
  // A click on the backdrop counts as one on the note, outside its box.
  note.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const box = note.getBoundingClientRect();
    const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (target.matches(".close") || (target === note && outside)) note.close();
  });
}

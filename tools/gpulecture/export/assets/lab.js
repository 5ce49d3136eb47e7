// Every case is in the page already. This chooses which one shows, and keeps the reader's work.
"use strict";

const controls = [...document.querySelectorAll("fieldset")].map(set => [...set.querySelectorAll("input")]);
const cases = [...document.querySelectorAll(".case")];
const rows = [...document.querySelectorAll("tbody tr")];
const prediction = document.querySelector(".predict input");
const answer = document.querySelector("details");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
// Work on a lab that has since been changed is not brought back.
const labKey = [".question", "table"].map(part => document.querySelector(part).textContent).join().replace(/\s+/g, " ");

const choices = () => controls.map(inputs => inputs.findIndex(input => input.checked));

function save() {
  const tried = rows.map(row => row.classList.contains("tried"));
  remember(labKey, { prediction: prediction.value, choices: choices(), tried, answered: answer.open });
}

function restore(work) {
  prediction.value = work?.prediction ?? "";
  controls.forEach((inputs, index) => { inputs[work?.choices[index] ?? 0].checked = true; });
  rows.forEach((row, index) => row.classList.toggle("tried", Boolean(work?.tried[index])));
  answer.open = Boolean(work?.answered);
  show(false);
}

function show(play) {
  // The last control changes fastest.
  const chosen = choices().reduce((index, choice, control) => index * controls[control].length + choice, 0);
  cases.forEach((each, index) => { each.hidden = index !== chosen; });
  rows.forEach((row, index) => row.setAttribute("aria-current", index === chosen));
  rows[chosen].classList.add("tried");
  notice.textContent = "";
  video.poster = `${cases[chosen].dataset.media}.jpg`;
  video.src = `${cases[chosen].dataset.media}.mp4`;
  // A newer choice interrupts an older one's start, which is no fault.
  if (play && !calm.matches) video.play().catch(() => {});
  compare();
  save();
}

// The one number in a text, with its unit. "1,5" and "3 or 4" are none, since either could be misread.
function amount(text) {
  const found = /^(?:about|around|roughly|~|≈)?\s*(\d{1,3}(?:,\d{3})+|\d*)(\.\d+)?\s*([^\d.,]*)\.?$/i.exec(text.trim());
  if (!found || !(found[1] || found[2])) return null;
  const unit = found[3].trim().toLowerCase().replace(/[µμ]/, "u").replace(/^(x|×|times)$/, "times");
  return { text, unit, value: Number(found[1].replaceAll(",", "") + (found[2] ?? "")) };
}

// Against the answer's first figure in the same unit. A bare number may also mean the answer's only figure.
function verdict(guess) {
  const figures = [...answer.querySelectorAll(".figure")].map(figure => amount(figure.textContent));
  const truth = guess && (figures.find(figure => figure?.unit === guess.unit.replace("times", ""))
    ?? (!guess.unit && figures.length === 1 && figures[0]));
  if (!truth || !truth.value) return "";
  const ratio = guess.value / truth.value;
  const percent = Math.round(100 * Math.abs(ratio - 1));
  return ratio === 1 ? `That matches ${truth.text}.`
    : ratio >= 2 ? `That is ${Number(ratio.toPrecision(2)).toLocaleString("en")} times ${truth.text}.`
    : `That is ${percent || "less than 1"}% ${ratio > 1 ? "above" : "below"} ${truth.text}.`;
}

function compare() {
  const typed = prediction.value.trim();
  document.querySelector(".predicted").hidden = !typed;
  document.querySelector(".predicted b").textContent = typed;
  document.querySelector(".verdict").textContent = verdict(amount(typed));
}

controls.flat().forEach(input => input.addEventListener("change", () => show(true)));
prediction.addEventListener("input", () => { compare(); save(); });
document.querySelector(".again").addEventListener("click", () => restore(null));
answer.addEventListener("toggle", save);

// The question is about the last case.
answer.querySelector("summary").addEventListener("click", () => {
  if (answer.open) return;
  controls.forEach(inputs => { inputs.at(-1).checked = true; });
  rows.forEach(row => row.classList.add("tried"));
  show(true);
});

// With no chapter in its address, the lecture opens where the reader left it.
if (recall("place")) document.querySelector("header a").hash = "";
restore(recall(labKey));

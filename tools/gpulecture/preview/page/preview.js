// Follows the server's state, and tells it which beat is in view.

import { byId, fill, list, setMessage, setPicture, setText } from "./dom.js";
import { Player } from "./player.js";

let state = null;
let connected = true;
let view = fromAddress();
const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
const RETRY_MS = 1000;
const player = new Player({ onEnd: () => step(1, "on"), onChange: drawPlayer });

function fromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  return { chapter: given.get("chapter") ?? "", beat: Math.max(0, parseInt(given.get("beat")) - 1 || 0) };
}

const chapterInView = () => state?.chapters.find(each => each.id === view.chapter) ?? state?.chapters[0];

function tellServer() {
  fetch(`view?${new URLSearchParams({ tab, ...view })}`, { method: "PUT" }).catch(() => {});
}

function moveTo({ chapter, beat }) {
  view = { chapter, beat };
  history.replaceState(null, "", `#${new URLSearchParams({ chapter, beat: beat + 1 })}`);
}

function go(chapter, beat, mode = player.mode === "on" ? "on" : "still") {
  moveTo({ chapter, beat });
  player.leave(mode);
  tellServer();
  draw();
  reveal();
}

function reveal(block = "nearest") {
  // On a narrow screen the page itself scrolls, and the player should stay in view.
  const lists = matchMedia("(max-width: 900px)").matches ? "nav" : ":is(nav, aside)";
  for (const row of document.querySelectorAll(`${lists} [aria-current=true]`)) row.scrollIntoView({ block });
}

function step(by, mode) {
  const beats = state.chapters.flatMap(chapter => chapter.beats.map((_, index) => [chapter.id, index]));
  const next = beats[beats.findIndex(([id, index]) => id === view.chapter && index === view.beat) + by];
  if (next) go(...next, mode);
  return Boolean(next);
}

function worst(problems) {
  return problems[0]?.severity ?? "";
}

function draw() {
  const chapter = chapterInView();
  if (chapter) view = { chapter: chapter.id, beat: Math.min(view.beat, chapter.beats.length - 1) };
  drawHeader();
  drawProblems();
  byId("player").hidden = !chapter;
  list(byId("chapters"), "chapter-row", state.chapters, (row, each, index) => {
    const part = each.part === state.chapters[index - 1]?.part ? "" : each.part;
    fill(row, { part, number: each.number, name: each.title });
    row.ariaCurrent = each === chapter;
    const changed = each.beats.some(beat => beat.changed) ? "changed" : "";
    row.dataset.flag = worst(state.problems.filter(problem => problem.chapter === each.id)) || changed;
    row.querySelector(".flag").title = row.dataset.flag;
    row.querySelector("button").onclick = () => go(each.id, 0);
  });
  setText(byId("chapter-number"), chapter?.number ?? "");
  setText(byId("chapter-title"), chapter?.title ?? "");
  list(byId("beats"), "beat-row", chapter?.beats ?? [], (row, beat, index) => {
    fill(row, { number: index + 1, step: beat.step, line: `line ${beat.line}`, text: beat.text });
    setPicture(row.querySelector("img"), beat.frame);
    row.ariaCurrent = index === view.beat;
    const here = state.problems.filter(problem => problem.chapter === chapter.id && problem.beat === index);
    row.dataset.flag = worst(here) || (beat.changed ? "changed" : "");
    row.querySelector(".flag").title = row.dataset.flag;
    row.classList.toggle("outdated", !beat.current);
    row.onclick = () => go(chapter.id, index);
    row.ondblclick = () => go(chapter.id, index, "beat");
  });
  drawPlayer();
}

function drawHeader() {
  for (const [role, color] of Object.entries(state.colors)) {
    document.documentElement.style.setProperty(`--${role}`, color);
  }
  document.title = `${state.title} · preview`;
  for (const id of ["title", "gpu", "file"]) setText(byId(id), state[id]);
  byId("gpu").hidden = !state.gpu;
  byId("what-if").hidden = !state.what_if;
  const errors = state.problems.filter(problem => problem.severity === "error").length;
  const mistakes = `${errors} mistake${errors === 1 ? "" : "s"}`;
  const [kind, text] = !connected ? ["error", "The preview has stopped"]
    : state.behind && state.chapters.length ? ["error", `${mistakes} · showing the last good version`]
    : errors ? ["error", mistakes]
    : state.busy ? ["busy", "Drawing"] : ["ready", "Up to date"];
  byId("status").className = kind;
  setText(byId("status"), text);
}

function drawProblems() {
  const shown = state.problems.filter(each => each.severity === "error" || [null, view.chapter].includes(each.chapter));
  const errors = () => [...byId("problems").querySelectorAll(".error")].map(row => row.textContent).join();
  const before = errors();
  list(byId("problems"), "problem-row", shown, (row, { severity, place, message, chapter, beat }) => {
    fill(row, { severity, place });
    setMessage(row.querySelector(".message"), message);
    row.className = severity;
    row.firstElementChild.disabled = !chapter;
    row.firstElementChild.onclick = () => go(chapter, Math.max(0, beat));
  });
  if (errors() && errors() !== before) byId("problems").scrollIntoView({ block: "nearest" });
}

function drawPlayer() {
  const chapter = chapterInView();
  if (!chapter) return;
  const beat = chapter.beats[view.beat];
  player.show(beat, chapter.beats[view.beat - 1]?.frame);
  const failed = !state.busy && state.problems.some(each => each.chapter === chapter.id);
  setText(byId("waiting"), !connected ? "Waiting for the preview" : failed ? "This beat could not be drawn" : "Drawing…");
  setText(byId("caption"), beat.text);
  setText(byId("place"), beat.place);
  setText(byId("count"), `${view.beat + 1} / ${chapter.beats.length}`);
  list(byId("timeline"), "segment", chapter.beats, (segment, each, index) => {
    const share = index === view.beat ? player.progress : Number(index < view.beat);
    segment.style.flexGrow = each.seconds ?? each.text.length / 14;
    segment.style.setProperty("--played", `${100 * share}%`);
    segment.classList.toggle("ready", Boolean(each.clip));
    segment.ariaCurrent = index === view.beat;
    segment.ariaLabel = `Beat ${index + 1}`;
    segment.onclick = event => {
      const box = segment.getBoundingClientRect();
      if (index !== view.beat) go(chapter.id, index);
      player.seek(Math.min(0.99, Math.max(0, (event.clientX - box.left) / box.width)));
    };
  });
}

function receive(next) {
  const [first, earlier] = [!state || !connected, state];
  [state, connected] = [next, true];
  if (first) player.reload();
  if (!first && state.moved.number !== earlier.moved.number && state.moved.tabs[tab]) moveTo(state.moved.tabs[tab]);
  if (!first && state.edit && state.edit.number !== earlier.edit?.number) {
    const changed = state.chapters.find(each => each.id === state.edit.chapter)?.beats[state.edit.beat]?.changed;
    return go(state.edit.chapter, state.edit.beat, changed && byId("replay").checked ? "beat" : "still");
  }
  draw();
  if (first) {
    tellServer();
    document.fonts.ready.then(() => reveal("center"));
  }
}

async function follow() {
  for (;;) {
    const next = await fetch(`state?after=${connected && state ? state.version : ""}`)
      .then(response => response.json())
      .catch(() => null);
    if (next) {
      receive(next);
    } else {
      connected = false;
      if (state) draw();
      await new Promise(done => setTimeout(done, RETRY_MS));
    }
  }
}

byId("play").onclick = byId("screen").onclick = () => player.toggle();
byId("replay").checked = localStorage.getItem("play-edits") !== "false";
byId("replay").onchange = event => localStorage.setItem("play-edits", event.target.checked);
// A picture or clip that did not arrive is asked for again.
document.addEventListener("error", ({ target }) => setTimeout(() => {
  if (target.error) player.reload();
  else if (target.complete && !target.naturalWidth) target.removeAttribute("src");
  draw();
}, RETRY_MS), true);
addEventListener("pagehide", () => fetch(`view?tab=${tab}`, { method: "DELETE", keepalive: true }).catch(() => {}));
addEventListener("pageshow", ({ persisted }) => persisted && tellServer());
addEventListener("hashchange", () => state && go(fromAddress().chapter, fromAddress().beat));
addEventListener("keydown", event => {
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const space = event.key === " " && event.target.tagName !== "INPUT";
  if (!chapterInView() || event.altKey || event.ctrlKey || event.metaKey || !(by || space)) return;
  event.preventDefault();
  document.activeElement?.blur();
  by ? step(by) : player.toggle();
});
follow();

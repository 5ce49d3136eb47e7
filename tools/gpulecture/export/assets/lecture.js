// Ties the transcript, the chapter list and the address to the video.
"use strict";

const lines = document.querySelector(".lines");
const search = document.getElementById("_search");
const chapters = [...lines.children];
const cards = [...document.querySelectorAll(".chapters a")];
const beats = [...lines.querySelectorAll(".beat")];
const startOf = beat => Number(beat.dataset.start);
// After the reader scrolls the transcript, it is theirs for this long.
const BROWSING_MS = 5000;
// A browser may stop a little short of the time that was asked for.
const SLACK_SECONDS = 0.005;
let current;
// The time that was asked for, until the video can go there.
let wanted = null;
let canJump = false;
let browsingUntil = 0;

const captions = video.addTextTrack("captions", "Captions", "en");
for (const cue of JSON.parse(document.getElementById("_cues").textContent)) captions.addCue(new VTTCue(...cue));
captions.mode = "showing";

const now = () => wanted ?? video.currentTime;
const beatAt = seconds => beats.findLast(each => startOf(each) <= seconds + SLACK_SECONDS) ?? beats[0];
const moment = () => `#t=${Math.ceil(now() * 100) / 100}`;

function follow() {
  const beat = beatAt(now());
  if (beat === current) return;
  current?.removeAttribute("aria-current");
  current = beat;
  beat.setAttribute("aria-current", "true");
  cards.forEach((card, index) => card.setAttribute("aria-current", chapters[index] === beat.parentElement));
  const reading = Date.now() < browsingUntil || lines.querySelector(":focus-visible");
  if (!search.value && !reading) reveal();
}

function reveal() {
  const room = Math.max(0, lines.clientHeight - current.offsetHeight);
  lines.scrollTop = current.offsetTop - Math.min(lines.clientHeight / 3, room);
}

function seek(seconds) {
  wanted = canJump ? null : seconds;
  if (wanted === null) video.currentTime = seconds;
  follow();
}

// A host that cannot send part of a file leaves the browser no way to jump, until it holds all of it.
async function fetchWhole(response) {
  notice.textContent = "This host cannot send part of a video. You can jump once all of it has been fetched…";
  const whole = await response.blob().catch(() => null);
  notice.textContent = whole ? "" : "This host cannot send part of a video, so it plays only from the start.";
  if (!whole) return allowJumps();
  const playing = !video.paused;
  wanted = now();
  video.src = URL.createObjectURL(whole);
  if (playing) video.play().catch(() => {});
}

function allowJumps() {
  canJump = true;
  if (wanted !== null) seek(wanted);
}

async function loaded() {
  if (!video.src.startsWith("http") || (video.seekable.length && video.seekable.end(0))) return allowJumps();
  const response = await fetch(video.src, { headers: { Range: "bytes=0-1" }, cache: "no-store" }).catch(() => null);
  if (response?.status === 200) fetchWhole(response);
  else allowJumps();
}

// The time that an address means: `#roofline`, `#t=95`, `#t=1:35` or `#t=1m35s`.
function timeOf(hash) {
  const chapter = chapters[cards.findIndex(card => card.hash.toLowerCase() === hash.toLowerCase())];
  // A chapter's first frame is blank. Its title is up by its first word.
  if (chapter) return startOf(chapter.querySelector(".beat")) + Number(lines.dataset.leadIn);
  const time = /^#t=(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d+)?)$/.exec(hash.replace(/%3A/gi, ":"))
    ?? /^#t=(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d+)?)s?)?$/i.exec(hash);
  return time && time.slice(1).reduce((seconds, part) => 60 * seconds + Number(part ?? 0), 0);
}

function obeyAddress() {
  const seconds = timeOf(location.hash);
  if (seconds !== null) seek(seconds);
}

// The address keeps within a line of the video, and is exact once that has stopped.
function keepPlace(exact) {
  remember("place", video.ended ? 0 : now());
  const named = timeOf(location.hash) ?? 0;
  if (exact ? Math.abs(named - now()) > 0.05 : beatAt(named) !== current) history.replaceState(null, "", moment());
}

function go(link) {
  history.replaceState(null, "", link.hash);
  obeyAddress();
  // Where the video stays at the top of a phone, the words go under it.
  const stacked = getComputedStyle(video).position === "sticky";
  (stacked ? lines.parentElement : video).scrollIntoView({ block: "nearest" });
  if (!link.closest(".beat")) {
    search.value = "";
    filter();
    video.focus({ preventScroll: true });
  } else if (!stacked && document.activeElement.matches(":focus-visible")) {
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
  video.play().catch(() => {});
}

async function share() {
  const link = new URL(moment(), location).href;
  try {
    await navigator.clipboard.writeText(link);
    notice.textContent = `Copied: ${link}`;
  } catch {
    notice.textContent = `Copy this link: ${link}`;
  }
}

document.addEventListener("click", event => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("main a[href^='#']");
  const beat = event.target.closest(".beat");
  if (link) event.preventDefault();
  if (link?.hash.startsWith("#_")) {
    (link.hash === "#_labs" ? document.querySelector(".cards a") : search).focus();
  } else if (link) {
    browsingUntil = 0;
    go(link);
  } else if (beat && !event.target.closest("button") && getSelection().isCollapsed) {
    go(beat.querySelector("a"));
  }
});

const texts = beats.map(beat => beat.querySelector(".words"));
const haystacks = beats.map((beat, index) =>
  fold(`${beat.parentElement.querySelector("h3 a").textContent} ${texts[index].textContent}`).folded);

function filter() {
  const words = queryWords(search.value);
  beats.forEach((beat, index) => { beat.hidden = !words.every(word => haystacks[index].includes(word)); });
  chapters.forEach(chapter => { chapter.hidden = !chapter.querySelector(".beat:not([hidden])"); });
  const found = texts.filter((_, index) => !beats[index].hidden);
  document.querySelector("output").value = words.length ? `${found.length} ${found.length === 1 ? "line" : "lines"}` : "";
  if (CSS.highlights) {
    const marks = new Highlight();
    for (const text of found) for (const range of rangesOf(words, text)) marks.add(range);
    CSS.highlights.set("found", marks);
  }
  if (words.length) lines.scrollTop = 0;
  else reveal();
}

function step(by) {
  browsingUntil = 0;
  seek(startOf(beats[beats.indexOf(current) + by] ?? current));
  if (lines.contains(document.activeElement)) current.querySelector("a").focus();
}

const keys = new Map([
  ["/", () => search.focus()],
  ["k", () => (video.paused ? video.play().catch(() => {}) : video.pause())],
  ["j", () => step(-1)],
  ["l", () => step(1)],
  ["c", () => { captions.mode = captions.mode === "showing" ? "hidden" : "showing"; }],
]);

document.addEventListener("keydown", event => {
  const action = keys.get(event.key.toLowerCase());
  if (event.target === search) {
    const first = beats.find(beat => !beat.hidden);
    if (event.key === "Enter" && search.value && first) go(first.querySelector("a"));
  } else if (action && !document.querySelector("dialog[open]") && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
});

for (const name of ["wheel", "touchmove", "pointerdown", "focusin"]) {
  lines.addEventListener(name, () => { browsingUntil = Date.now() + BROWSING_MS; }, { passive: true });
}
search.addEventListener("input", filter);
document.querySelector(".share").addEventListener("click", share);
video.addEventListener("loadedmetadata", loaded);
video.addEventListener("timeupdate", () => { follow(); keepPlace(false); });
video.addEventListener("pause", () => keepPlace(true));
addEventListener("hashchange", obeyAddress);

// On coming back, the address may be some seconds behind the reader.
const returning = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
const [named, left] = [timeOf(location.hash), recall("place")];
const resumes = named === null || (returning && left && beatAt(left) === beatAt(named));
const opening = resumes ? left : named;
if (opening) seek(opening);
else follow();
if (video.readyState >= video.HAVE_METADATA) loaded();
document.fonts.ready.then(reveal);

// Plays one beat's clip at a time, over a still. Each clip starts on the frame that the last one ended on.

import { byId, setPicture } from "./dom.js";

export class Player {
  #video = byId("video");
  #beat = null;
  #share = null;
  // "still", "paused", or playing: "beat" stops at the beat's end, and "on" runs into the next.
  mode = "still";

  constructor({ onEnd, onChange }) {
    this.onChange = onChange;
    this.#video.onended = () => (this.mode === "on" && onEnd()) || this.stop();
    this.#video.onloadeddata = () => this.#sync();
    this.#video.ontimeupdate = this.#video.onseeked = onChange;
  }

  get playing() {
    return this.mode === "beat" || this.mode === "on";
  }

  get progress() {
    return this.#video.hidden ? 0 : this.#video.currentTime / this.#video.duration || 0;
  }

  // `before` is the frame that the clip opens on.
  show(beat, before) {
    const edited = this.#beat?.text !== beat.text;
    this.#beat = beat;
    setPicture(byId("still"), this.mode === "on" ? (before ?? beat.frame) : beat.frame);
    if (beat.clip) {
      if (this.#video.getAttribute("src") !== `gallery/${beat.clip}`) this.#video.src = `gallery/${beat.clip}`;
    } else if (edited || !this.playing) {
      this.#unload();
    }
    this.#sync();
  }

  // Call this before `show` when the view moves to another beat.
  leave(mode) {
    this.mode = mode;
    this.#share = null;
    this.#unload();
  }

  // The next `show` fetches the clip anew, and goes on from the same moment.
  reload() {
    this.#share ??= this.progress || null;
    this.#unload();
  }

  toggle() {
    if (this.mode === "still") this.#share = 0;
    this.mode = this.playing ? "paused" : "on";
    this.onChange();
  }

  seek(share) {
    this.#share = share;
    if (!this.playing) this.mode = "paused";
    this.onChange();
  }

  stop() {
    this.mode = "still";
    this.onChange();
  }

  #unload() {
    if (!this.#video.hasAttribute("src")) return;
    this.#video.removeAttribute("src");
    this.#video.load();
  }

  #sync() {
    const video = this.#video;
    const loaded = video.hasAttribute("src") && video.readyState >= video.HAVE_METADATA;
    if (loaded && this.#share !== null) {
      video.currentTime = this.#share * video.duration;
      this.#share = null;
    }
    video.hidden = !loaded || this.mode === "still";
    if (!this.playing) video.pause();
    else if (loaded && video.paused && !video.ended) {
      // A browser allows no sound until the page has been clicked.
      video.play().catch(error => error.name === "NotAllowedError" && this.stop());
    }
    const waiting = !this.#beat?.current || (this.mode !== "still" && !loaded);
    byId("waiting").hidden = !waiting;
    byId("play").classList.toggle("playing", this.playing);
    byId("play").ariaLabel = this.playing ? "Pause" : "Play";
  }
}

// Plays the sound of each tick after the last. An AudioWorklet would need a secure site.

const SAMPLE_RATE = 44100;
/** How far ahead sound starts, which is how late a tick may be without a gap. */
const LEAD = 0.08 * SAMPLE_RATE;
/** Sound that would start later than this is dropped, so that it keeps up with the picture. */
const LONGEST_LEAD = 0.4 * SAMPLE_RATE;

export class Speaker {
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {GainNode | null} */
  #gain = null;
  #volume = 1;
  /** Where the next sound starts, in whole samples so that no seam is heard. */
  #next = 0;

  /** Whether the browser holds sound back until the user does something. */
  get isBlocked() {
    return this.#context?.state === "suspended" && !navigator.userActivation?.hasBeenActive;
  }

  /** @param {number} volume */
  setVolume(volume) {
    this.#volume = volume;
    if (this.#gain) this.#gain.gain.value = volume;
  }

  /** Some browsers allow this only while they handle a click or a key. */
  unblock() {
    if (this.#context?.state === "suspended") void this.#context.resume();
  }

  /** @param {Float32Array} samples Left and right in turn. */
  play(samples) {
    const context = (this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE }));
    if (context.state !== "running" && !this.isBlocked) this.unblock();
    const length = samples.length / 2;
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (context.state !== "running" || length === 0 || this.#next > now + LONGEST_LEAD) return;
    if (this.#next < now) this.#next = now + LEAD;
    if (!this.#gain) {
      this.#gain = new GainNode(context, { gain: this.#volume });
      this.#gain.connect(context.destination);
    }

    const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: SAMPLE_RATE });
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let index = 0; index < length; index += 1) channel[index] = samples[2 * index + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(this.#gain);
    source.start(this.#next / SAMPLE_RATE);
    this.#next += length;
  }

  /** Drops what has yet to be heard. */
  hush() {
    this.#gain?.disconnect();
    this.#gain = null;
    this.#next = 0;
  }

  close() {
    this.hush();
    void this.#context?.close();
    this.#context = null;
  }
}

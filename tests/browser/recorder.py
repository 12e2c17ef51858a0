"""Records what the page's newest AudioContext sends to its destination."""

# The worklet sees every sample, and reports the largest of each block of 128.
_TAP = """() => {
    const worklet = `registerProcessor("peaks", class extends AudioWorkletProcessor {
        blocks = [];
        process([channels]) {
            const peaks = channels.map((samples) => Math.max(...samples.map(Math.abs)));
            this.blocks.push([currentTime, Math.max(0, ...peaks)]);
            if (this.blocks.length === 16) this.port.postMessage(this.blocks.splice(0));
            return true;
        }
    })`;
    const address = URL.createObjectURL(new Blob([worklet], { type: "text/javascript" }));
    window.AudioContext = class extends AudioContext {
        blocks = [];
        #tap = new GainNode(this);
        constructor(...options) {
            super(...options);
            window.recorded = this;
            this.#tap.connect(super.destination);
            this.audioWorklet.addModule(address).then(() => {
                const peaks = new AudioWorkletNode(this, "peaks");
                peaks.port.onmessage = ({ data }) => this.blocks.push(...data);
                this.#tap.connect(peaks).connect(super.destination);
            });
        }
        get destination() {
            return this.#tap;
        }
        get recordedUntil() {
            return this.blocks.at(-1)?.[0] ?? -1;
        }
        peakSince(start) {
            const blocks = this.blocks.filter(([time]) => time >= start);
            return blocks.reduce((most, [, peak]) => Math.max(most, peak), 0);
        }
    };
}"""
AUDIBLE = 0.03  # of full scale, or -30 dB
_SILENCE_SECONDS = 0.5  # longer than any rest in the music
_LONGEST_WAIT_SECONDS = 20


class Recorder:
    """Its times are on the audio's own clock, so a busy machine cannot shorten what is heard."""

    def __init__(self, page):
        self._page = page
        page.evaluate(_TAP)

    def now(self):
        return self._page.evaluate("recorded.currentTime")

    def wait_until(self, time):
        self._page.wait_for_function(f"() => recorded.recordedUntil >= {time}")

    def peak_since(self, start, and_for=0.2):
        """The largest sample from `start` until `and_for` seconds from now. Full scale is 1."""
        self.wait_until(self.now() + and_for)
        return self._page.evaluate(f"recorded.peakSince({start})")

    def hears_sound(self):
        start = self.now()
        return self._comes_true(f"recorded.peakSince({start}) > {AUDIBLE}")

    def falls_silent(self):
        """Whether every sample comes to be zero, or the browser stops asking for samples."""
        quiet_from = f"recorded.recordedUntil - {_SILENCE_SECONDS}"
        silent = f"{quiet_from} >= {self.now()} && recorded.peakSince({quiet_from}) === 0"
        return self._comes_true(f"recorded.state !== 'running' || {silent}")

    def _comes_true(self, claim):
        """Whether it does so before too much has been recorded."""
        late = f"recorded.recordedUntil > {self.now() + _LONGEST_WAIT_SECONDS}"
        self._page.wait_for_function(f"() => (window.cameTrue = {claim}) || {late}")
        return self._page.evaluate("cameTrue")

// Plays the WAV sounds that Python made.

// Sounds that fall together can add up to more than a speaker can play.
const LIMITER = { threshold: -5, knee: 0, ratio: 20, attack: 0.001, release: 0.1 };
const VOLUME = 0.72; // takes back the 2.85 dB that a browser adds to all that passes this limiter

function makeSpeaker() {
  let audio,
    limiter,
    music,
    musicName = "",
    buffers = {};
  const start = (name, loop) => {
    const source = new AudioBufferSourceNode(audio, { loop });
    source.connect(limiter);
    buffers[name].then((buffer) => {
      source.buffer = buffer;
      source.start();
    });
    return source;
  };
  // Effects that still ring are left behind with the old limiter. Only the music moves to the new.
  const hush = () => {
    if (!audio) return;
    limiter?.disconnect();
    limiter = new DynamicsCompressorNode(audio, LIMITER);
    limiter.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
    music?.disconnect();
    music?.connect(limiter);
  };
  return {
    // Browsers allow sound only after a click or a key, so this waits for the first focus.
    wake(sounds) {
      if (!audio) {
        audio = new AudioContext();
        hush();
      }
      for (const [name, { buffer, byteOffset, byteLength }] of Object.entries(sounds))
        buffers[name] ??= audio.decodeAudioData(buffer.slice(byteOffset, byteOffset + byteLength));
      audio.resume();
    },
    hush,
    sleep() {
      hush();
      audio?.suspend();
    },
    close() {
      audio?.close();
      [audio, limiter, music, buffers] = [null, null, null, {}];
    },
    play: (name) => buffers[name] && start(name, false),
    loop(name) {
      if (name === musicName || (name && !buffers[name])) return;
      const ending = music;
      buffers[musicName]?.then(() => ending.stop());
      musicName = name;
      if (name) music = start(name, true);
    },
  };
}

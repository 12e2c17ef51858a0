// Plays the WAV sounds that Python made.

function makeSpeaker(sounds) {
  let audio,
    music,
    musicName = "";
  const buffers = {};
  const start = (name, loop) => {
    const source = new AudioBufferSourceNode(audio, { loop });
    source.connect(audio.destination);
    buffers[name].then((buffer) => {
      source.buffer = buffer;
      source.start();
    });
    return source;
  };
  return {
    // Browsers allow sound only after a click or a key, so this waits for the first focus.
    wake() {
      if (!audio) {
        audio = new AudioContext();
        for (const [name, view] of Object.entries(sounds)) {
          const bytes = view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);
          buffers[name] = audio.decodeAudioData(bytes);
        }
      }
      audio.resume();
    },
    sleep: () => audio?.suspend(),
    close: () => audio?.close(),
    play: (name) => audio && start(name, false),
    loop(name) {
      if (!audio || name === musicName) return;
      const ending = music;
      buffers[musicName]?.then(() => ending.stop());
      musicName = name;
      if (name) music = start(name, true);
    },
  };
}

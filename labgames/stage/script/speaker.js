// Plays the WAV sounds that Python made.

function makeSpeaker() {
  let audio,
    music,
    musicName = "",
    buffers = {};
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
    wake(sounds) {
      audio ??= new AudioContext();
      for (const [name, { buffer, byteOffset, byteLength }] of Object.entries(sounds))
        buffers[name] ??= audio.decodeAudioData(buffer.slice(byteOffset, byteOffset + byteLength));
      audio.resume();
    },
    sleep: () => audio?.suspend(),
    close() {
      audio?.close();
      [audio, music, buffers] = [null, null, {}];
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

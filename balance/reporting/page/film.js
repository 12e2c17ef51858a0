// Shows the pictures that film.py wrote down. makePainter comes from the stage's canvas.js.
(async () => {
  const [canvas, button, slider, label] = ["canvas", "button", "input", "output"].map((tag) =>
    document.querySelector(tag),
  );
  const bytes = Uint8Array.from(atob(canvas.dataset.frames), (one) => one.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const frames = await new Response(text).json();
  const paint = makePainter(canvas);
  let painted = -1,
    timer = 0;

  function show(wanted) {
    // A picture uses sprites that earlier ones painted, so going back means starting again.
    if (wanted < painted) painted = -1;
    while (painted < wanted) paint(frames[++painted][1]);
    slider.value = wanted;
    label.textContent = frames[wanted][0];
  }
  function pause() {
    timer = clearInterval(timer);
    button.textContent = "Play";
  }
  button.onclick = () => {
    if (timer) return pause();
    if (painted === frames.length - 1) show(0);
    button.textContent = "Pause";
    timer = setInterval(() => (painted < frames.length - 1 ? show(painted + 1) : pause()), 500);
  };
  slider.max = frames.length - 1;
  slider.oninput = () => (pause(), show(slider.valueAsNumber));
  show(0);
})();

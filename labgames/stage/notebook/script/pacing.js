// Frames arrive unevenly, and of two drawn within one refresh only the second is seen. So an early
// frame waits for the next refresh, and gives way if a newer one comes first. A slow browser thus
// shows fewer frames, and does not fall behind.
// Returns a function that tells whether frames are arriving in bunches.
function paceFrames(painter, canvas) {
  if (painter.bunched) return painter.bunched; // another view of this game set it up
  const draw = painter.onCommand.bind(painter);
  // ipycanvas would copy the whole canvas to the page again after each sprite that a frame repaints.
  const show = canvas.syncViews.bind(canvas);
  canvas.syncViews = () => {};
  let waiting = 0,
    shown,
    arrived,
    lastArrival = 0,
    closeShare = 0,
    resizes = 0;
  canvas.on("change:width", () => resizes++);
  painter.on("msg:custom", (frame) => {
    frame.resizes = resizes;
    closeShare += ((performance.now() - lastArrival < 5) - closeShare) / 30;
    lastArrival = performance.now();
    if (++waiting > 1) arrived?.();
  });
  painter.onCommand = async (frame, buffers) => {
    if (waiting < 2)
      await new Promise((resolve) => (shown ? shown.then((arrived = resolve)) : resolve()));
    waiting = Math.max(waiting - 1, 0);
    // Everything is painted again after a resize, and this frame's sprites may be gone.
    if (frame.resizes < resizes) return;
    const stale = waiting > 0;
    if (!stale || frame.paints_sprites) await draw(frame, buffers);
    if (stale) return;
    show();
    shown ??= new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))).then(
      () => (shown = null),
    );
  };
  return (painter.bunched = () => closeShare > 0.25);
}

// The notebook's host: the stage's link to the kernel. ipycanvas does the drawing.

const BEAT_MS = 250;
const HOVER_MS = 80; // between moves of the pointer, in a game without dragging
const NUDGES_MS = [10, 26];
const MOST_PIXELS = 1400; // across the canvas
const PATIENCE_MS = 5000; // with a beat that the kernel has not answered

// A game that opens half out of sight comes into view. One that is wholly out of sight stays there.
function showWhole(box) {
  const seen = new IntersectionObserver(([{ intersectionRatio }]) => {
    seen.disconnect();
    if (intersectionRatio > 0) box.scrollIntoView({ block: "nearest" });
  });
  seen.observe(box);
}

async function render({ model, el }) {
  const setup = model.get("_setup");
  const listeners = new AbortController();
  const on = (target, name, handler, capture) =>
    target.addEventListener(name, handler, { signal: listeners.signal, passive: false, capture });

  const find = (name) => model.widget_manager.get_model(model.get(name).replace("IPY_MODEL_", ""));
  const [canvas, link] = await Promise.all([find("_canvas"), find("_link")]);
  const canvasView = await model.widget_manager.create_view(canvas);
  canvasView.el.removeAttribute("tabindex");
  const stage = makeStage(el, canvasView.el, setup, on, (event) => push(event));
  const { box, speaker, hasFocus } = stage;
  // Tab stops here, and not at some link far down the notebook.
  const after = add(el, "div", { tabIndex: 0, ariaLabel: "After the game" });
  guardShortcuts(box, after, on);
  const error = add(el, "pre", { className: "labgames-error" });
  const printed = add(el, "pre", { className: "labgames-printed" });

  // The link to the kernel.
  const view = Math.random().toString(36).slice(2);
  const painter = canvas.get("_canvas_manager"); // private to ipycanvas, as is currentProcessing
  const bunched = paceFrames(painter, canvas);
  calmStatus(model.widget_manager.kernel);
  let events = [],
    answered = true,
    lastBeat = -Infinity,
    lastSent = 0;
  const send = (extra) => {
    try {
      model.send({ view, active: hasFocus(), events, ...extra });
    } catch {
      showKernelGone();
    }
    [events, lastSent] = [[], performance.now()];
  };
  const showKernelGone = () => stage.stop("The kernel stopped. Run the cell again.");
  const push = (event) => {
    if (event.kind === "move" && events.at(-1)?.kind === "move") events.pop();
    events.push(event);
    if (event.kind === "move" || (event.kind === "up" && !setup.drags)) return;
    beat(BEAT_MS * 0.6) || send(); // each message costs JupyterLab work, so a beat rides along
    // A stock server holds its next frames until TCP acknowledges the last, which can take 40 ms.
    // Any message from here carries that acknowledgement at once.
    if (bunched()) for (const ms of NUDGES_MS) setTimeout(send, ms);
  };
  // One failed command would stop all later drawing, so start a new chain after it.
  const drawn = () => (painter.currentProcessing = painter.currentProcessing.catch(repaint));
  const repaint = () => void send({ repaint: true });

  on(box, "focusin", () => (answered = true));
  // As many pixels as the screen shows. More would cost frames for nothing.
  const stopWatching = stage.watchScale(MOST_PIXELS, (scale, isFirst) => {
    if (isFirst) showWhole(box);
    drawn().then(() => send({ repaint: true, scale }));
  });

  // The heartbeat. The kernel's loop runs only while it keeps coming.
  function beat(gap) {
    const due = hasFocus() && performance.now() - lastBeat > (answered ? gap : PATIENCE_MS);
    if (due) {
      [lastBeat, answered] = [performance.now(), false];
      send({ beat: true });
    }
    return due;
  }
  let animation = requestAnimationFrame(function refresh() {
    animation = requestAnimationFrame(refresh);
    const due = setup.drags || performance.now() - lastSent > HOVER_MS;
    if (!beat(BEAT_MS) && events.length && due) send();
  });

  const changes = {
    "msg:custom"(message) {
      // A beat counts as answered once all before it is drawn, so a slow browser builds no backlog.
      if (message.answer === view) drawn().then(() => (answered = true));
    },
    "change:sounds": () => stage.setSounds(link.get("sounds")),
    "change:music": () => stage.setMusic(link.get("music")),
    "change:muted": () => link.get("muted") && speaker.hush(),
    "change:error"() {
      const stopped = `The game stopped. Run the cell again to restart it.\n\n${link.get("error")}`;
      error.textContent = link.get("error") ? stopped : link.get("trouble");
      error.hidden = !error.textContent;
    },
    "change:trouble": () => changes["change:error"](),
    "change:printed"() {
      printed.textContent = link.get("printed");
      printed.hidden = !printed.textContent;
    },
    "change:text_box": () => stage.setTextBox(link.get("text_box")),
  };
  for (const [name, handler] of Object.entries(changes)) link.on(name, handler);
  for (const name of ["sounds", "music", "error", "printed", "text_box"])
    changes[`change:${name}`]();
  // Resizing wipes a canvas. This asks for no size, or two views of one game would fight over it.
  canvas.on("change:width", repaint);
  canvas.on("comm_live_update", showKernelGone);
  const playSounds = (frame) => hasFocus() && frame.sounds.forEach(speaker.play);
  painter.on("msg:custom", playSounds);

  return () => {
    listeners.abort();
    stopWatching();
    cancelAnimationFrame(animation);
    for (const [name, handler] of Object.entries(changes)) link.off(name, handler);
    canvas.off("change:width", repaint);
    painter.off("msg:custom", playSounds);
    canvas.off("comm_live_update", showKernelGone);
    canvasView.remove();
    canvas.off(null, null, canvasView); // ipycanvas would keep the view, and its pixels
    canvasView.el.width = 0;
    speaker.close();
    box.classList.remove("focused");
    stage.setSounds({});
    if (canvas.comm_live) send({ gone: true, events: [{ kind: "blur" }] });
  };
}

export default { render };

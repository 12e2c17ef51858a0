// The browser side of the stage: focus, keys, pointer, heartbeat and sound.
// ipycanvas does the drawing, and no rule lives here.

const BEAT_MS = 250;
const PATIENCE_MS = 5000; // with a beat that the kernel has not answered

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function watchKeys(box, field, on, push) {
  const held = new Map();
  on(box, "keydown", (event) => {
    event.stopPropagation();
    const typing = event.target === field && !["Enter", "Escape"].includes(event.key);
    const browsers = event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F\d+)$/.test(event.key);
    if (typing || browsers || event.isComposing) return;
    event.preventDefault();
    if (event.repeat) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    held.set(event.code, key);
    push({ kind: "key_down", key, code: event.code });
  });
  on(box, "keyup", (event) => {
    event.stopPropagation();
    if (held.has(event.code)) push({ kind: "key_up", key: held.get(event.code), code: event.code });
    held.delete(event.code);
  });
  // A blur stands for the release of every key, since the real ones will go elsewhere.
  return () => held.clear();
}

function watchPointer({ el, box, field, setup, hasFocus, takeFocus }, on, push) {
  let pressed = false;
  const place = (event) => {
    const area = box.getBoundingClientRect();
    return {
      x: ((event.clientX - area.left) * setup.width) / area.width,
      y: ((event.clientY - area.top) * setup.height) / area.height,
    };
  };
  on(box, "pointerdown", (event) => {
    // The click that lifts the cover presses nothing beneath it.
    pressed = hasFocus() && event.target !== field;
    if (pressed) push({ kind: "down", button: event.button, ...place(event) });
  });
  // On `el`, so that a click just beside the game does not hand the keys to the notebook.
  on(el, "mousedown", (event) => {
    if (event.target.closest(".labgames-error")) return;
    event.stopPropagation();
    if (event.target === field) return;
    event.preventDefault();
    // A second button during a drag fires no pointerdown.
    if (pressed && event.button === 2 && event.buttons !== 2) {
      push({ kind: "down", button: 2, ...place(event) });
    }
    if (!hasFocus()) box.scrollIntoView({ block: "nearest" });
    takeFocus();
  });
  on(window, "pointermove", (event) => {
    if (hasFocus() && (pressed || box.contains(event.target))) push({ kind: "move", ...place(event) });
  });
  on(window, "pointerup", (event) => {
    if (pressed) push({ kind: "up", button: event.button, ...place(event) });
    pressed = false;
  });
  on(box, "pointercancel", () => {
    pressed = false;
    push({ kind: "cancel" });
  });
  on(box, "contextmenu", (event) => {
    event.stopPropagation();
    if (event.target !== field) event.preventDefault();
  });
  on(box, "wheel", (event) => {
    if (!hasFocus() || !setup.uses_wheel) return;
    event.preventDefault();
    push({ kind: "wheel", turn: Math.sign(event.deltaY) });
  });
}

function makeSpeaker(sounds) {
  let audio, music, musicName = "";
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

function placeField(field, wanted, setup) {
  const { x, y, width, height } = wanted;
  const across = (units) => `${(100 * units) / setup.width}%`;
  const down = (units) => `${(100 * units) / setup.height}%`;
  Object.assign(field.style, { left: across(x), top: down(y), width: across(width), height: down(height) });
  if (field.hidden) field.value = wanted.text;
  Object.assign(field, { maxLength: wanted.max_length, placeholder: wanted.label, ariaLabel: wanted.label });
  field.hidden = false;
}

async function render({ model, el }) {
  const setup = model.get("_setup");
  const listeners = new AbortController();
  const on = (target, name, handler) =>
    target.addEventListener(name, handler, { signal: listeners.signal, passive: false });

  const box = add(el, "div", { className: "labgames-stage", tabIndex: 0, role: "application", ariaLabel: setup.title });
  box.dataset.lmSuppressShortcuts = "true"; // or A, X and Z would edit the notebook
  for (const name of ["width", "height", "paper", "ink"]) box.style.setProperty(`--${name}`, setup[name]);
  const canvas = await model.widget_manager.get_model(model.get("_canvas").replace("IPY_MODEL_", ""));
  const canvasView = await model.widget_manager.create_view(canvas);
  box.append(canvasView.el);
  canvasView.el.removeAttribute("tabindex");
  const field = add(box, "input", { hidden: true, spellcheck: false, autocomplete: "off" });
  add(add(box, "div", { className: "labgames-cover" }), "span", { textContent: "Click to play" });
  const error = add(el, "pre", { className: "labgames-error" });

  // The link to the kernel.
  const view = Math.random().toString(36).slice(2);
  const painter = canvas.get("_canvas_manager"); // private to ipycanvas, as is currentProcessing
  let events = [], answered = true, lastBeat = -Infinity, scale = 0;
  const hasFocus = () => box.classList.contains("focused");
  const send = (extra) => {
    model.send({ view, active: hasFocus(), events, ...extra });
    events = [];
  };
  const push = (event) => {
    if (event.kind === "move" && events.at(-1)?.kind === "move") events.pop();
    events.push(event);
    if (event.kind !== "move") send();
  };
  // One failed command would stop all later drawing, so start a new chain after it.
  const drawn = () => (painter.currentProcessing = painter.currentProcessing.catch(repaint));
  const repaint = () => void send({ repaint: true, scale });

  // Focus.
  const speaker = makeSpeaker(model.get("_sounds"));
  const forgetKeys = watchKeys(box, field, on, push);
  const takeFocus = () => (field.hidden ? box : field).focus({ preventScroll: true });
  const loseFocus = () => {
    if (!hasFocus()) return;
    box.classList.remove("focused");
    forgetKeys();
    speaker.sleep();
    push({ kind: "blur" });
  };
  on(box, "focusin", () => {
    box.classList.add("focused");
    speaker.wake();
    speaker.loop(model.get("_music"));
    answered = true;
  });
  on(box, "focusout", (event) => box.contains(event.relatedTarget) || loseFocus());
  on(document, "visibilitychange", () => document.hidden && hasFocus() && document.activeElement.blur());
  on(field, "input", () => push({ kind: "text", text: field.value }));
  watchPointer({ el, box, field, setup, hasFocus, takeFocus }, on, push);

  // As many pixels as the screen can show, in a few steps. More would cost frames for nothing.
  const resizing = new ResizeObserver(() => {
    const needed = (box.clientWidth * devicePixelRatio) / setup.width;
    const stepped = Math.min(Math.max(Math.ceil(needed * 2 - 0.2) / 2, 1), 2);
    if (stepped === scale) return;
    scale = stepped;
    drawn().then(repaint);
  });
  resizing.observe(box);

  // The heartbeat. The kernel's loop runs only while it keeps coming.
  let animation = requestAnimationFrame(function beat(now) {
    animation = requestAnimationFrame(beat);
    if (hasFocus() && now - lastBeat > (answered ? BEAT_MS : PATIENCE_MS)) {
      [lastBeat, answered] = [now, false];
      send({ beat: true });
    } else if (events.length) send();
  });

  const changes = {
    "msg:custom"(message) {
      // A beat counts as answered once all before it is drawn, so a slow browser builds no backlog.
      if (message.answer === view) drawn().then(() => (answered = true));
      if (hasFocus()) message.sounds?.forEach(speaker.play);
    },
    "change:_music": () => speaker.loop(model.get("_music")),
    "change:_error"() {
      error.textContent = `The game stopped. Run the cell again to restart it.\n\n${model.get("_error")}`;
      error.hidden = !model.get("_error");
    },
    "change:_text_box"() {
      const wanted = model.get("_text_box");
      if (wanted) placeField(field, wanted, setup);
      // Focus moves before the field hides, or the next key would reach the notebook.
      if (hasFocus()) (wanted ? field : box).focus({ preventScroll: true });
      field.hidden = !wanted;
    },
  };
  for (const [name, handler] of Object.entries(changes)) model.on(name, handler);
  changes["change:_error"]();
  changes["change:_text_box"]();
  canvas.on("change:width", repaint); // resizing wipes a canvas

  return () => {
    listeners.abort();
    resizing.disconnect();
    cancelAnimationFrame(animation);
    for (const [name, handler] of Object.entries(changes)) model.off(name, handler);
    canvas.off("change:width", repaint);
    canvasView.remove();
    speaker.close();
    box.classList.remove("focused");
    if (canvas.comm_live) send({ gone: true, events: [{ kind: "blur" }] });
  };
}

export default { render };

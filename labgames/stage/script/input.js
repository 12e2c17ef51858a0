// Keys, the pointer and the text field, turned into the events of app.py.

function watchKeys(box, field, on, push) {
  const held = new Map();
  on(box, "keydown", (event) => {
    event.stopPropagation();
    const typing = event.target === field && !["Enter", "Escape"].includes(event.key);
    const browsers =
      event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F\d+)$/.test(event.key);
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
    if (hasFocus() && (pressed || box.contains(event.target)))
      push({ kind: "move", ...place(event) });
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
    if (!hasFocus() || !setup.drags) return;
    event.preventDefault();
    push({ kind: "wheel", turn: Math.sign(event.deltaY) });
  });
}

function placeField(field, wanted, setup) {
  const { x, y, width, height } = wanted;
  const across = (units) => `${(100 * units) / setup.width}%`;
  const down = (units) => `${(100 * units) / setup.height}%`;
  Object.assign(field.style, {
    left: across(x),
    top: down(y),
    width: across(width),
    height: down(height),
  });
  if (field.hidden) field.value = wanted.text;
  Object.assign(field, {
    maxLength: wanted.max_length,
    placeholder: wanted.label,
    ariaLabel: wanted.label,
  });
  field.hidden = false;
}

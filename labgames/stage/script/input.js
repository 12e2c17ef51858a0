// Keys, the pointer and the text field, turned into the events of app.py.

// On a layout such as Russian or Greek, a letter key counts as the Latin letter in its place.
function nameOf({ key, code }) {
  if (key.length !== 1) return key;
  const latin = key > "\u02ff" && /^Key([A-Z])$/.exec(code)?.[1];
  return (latin || key).toLowerCase();
}

const saves = (event) => (event.ctrlKey || event.metaKey) && nameOf(event) === "s";

// Keys such as A, X and Z would edit the notebook. So a game lets only Save through, and the Tab
// stop after it also lets through what no game key can be, such as Shift+Enter.
function guardShortcuts(box, after, on) {
  const mark = (element, passes) => element.toggleAttribute("data-lm-suppress-shortcuts", !passes);
  const decide = (event) => {
    mark(box, saves(event));
    mark(after, event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter"));
  };
  on(window, "keydown", decide, true); // before JupyterLab looks
}

function watchKeys(box, field, on, push) {
  const held = new Map();
  const release = (code) => {
    if (held.has(code)) push({ kind: "key_up", key: held.get(code), code });
    held.delete(code);
  };
  on(box, "keydown", (event) => {
    if (!saves(event)) event.stopPropagation();
    // A Mac reports no release of any other key while ⌘ is down.
    if (event.key === "Meta") [...held.keys()].forEach(release);
    const typing = event.target === field && !["Enter", "Escape"].includes(event.key);
    const browsers =
      event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F\d+)$/.test(event.key);
    if (typing || browsers || event.isComposing) return;
    event.preventDefault();
    // A repeat is news only for a key that was already down when the game got focus.
    if (event.repeat && held.has(event.code)) return;
    const key = nameOf(event);
    held.set(event.code, key);
    const kind = event.repeat ? "key_held" : "key_down";
    push({ kind, key, code: event.code, text: event.key.toLowerCase() });
  });
  on(box, "keyup", (event) => {
    event.stopPropagation();
    release(event.code);
  });
  // A blur stands for the release of every key, since the real ones will go elsewhere.
  return () => held.clear();
}

function watchPointer({ el, box, field, setup, hasFocus, takeFocus }, on, push) {
  let pressed = false,
    button = 0,
    finger; // the pointer that pressed. A second finger, on an on-screen key, is no part of a drag
  const place = (event) => {
    const area = box.getBoundingClientRect();
    return {
      x: ((event.clientX - area.left) * setup.width) / area.width,
      y: ((event.clientY - area.top) * setup.height) / area.height,
    };
  };
  on(box, "pointerdown", (event) => {
    // In a notebook, the click that lifts the cover presses nothing beneath it.
    pressed = (hasFocus() || setup.clicks_through) && event.target !== field;
    finger = event.pointerId;
    button = event.ctrlKey ? 2 : event.button; // a Mac's right click
    if (pressed) push({ kind: "down", button, ...place(event) });
  });
  // On `el`, so that a click just beside the game does not hand the keys to the notebook.
  on(el, "mousedown", (event) => {
    if (event.target.closest(".labgames-error, .labgames-printed")) return;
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
    if (hasFocus() && (pressed ? event.pointerId === finger : box.contains(event.target)))
      push({ kind: "move", ...place(event) });
  });
  on(window, "pointerup", (event) => {
    if (event.pointerId !== finger) return;
    if (pressed) push({ kind: "up", button, ...place(event) });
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

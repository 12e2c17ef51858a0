// The browser side of the stage, for either host: its elements, its focus and its sound.
// No rule lives here. hosting.py joins this folder and a host's own scripts into one module.

const SETTLE_MS = 150; // after a resize

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Puts `picture` into `el`. `on` adds a listener, and `push` takes each event for Python.
function makeStage(el, picture, setup, on, push) {
  const box = add(el, "div", {
    className: "labgames-stage",
    tabIndex: 0,
    role: "application",
    ariaLabel: setup.title,
  });
  for (const name of ["width", "height", "paper", "ink"])
    box.style.setProperty(`--${name}`, setup[name]);
  box.append(picture);
  const field = add(box, "input", { hidden: true, spellcheck: false, autocomplete: "off" });
  const cover = add(box, "div", { className: "labgames-cover" });
  const notice = add(cover, "span", { textContent: setup.invitation });
  const speaker = makeSpeaker();
  let sounds = {},
    music = "";

  const hasFocus = () => box.classList.contains("focused");
  const takeFocus = () => (field.hidden ? box : field).focus({ preventScroll: true });
  const wakeSpeaker = () => {
    if (!hasFocus() || box.classList.contains("orphaned")) return;
    speaker.wake(sounds);
    speaker.loop(music);
  };
  const forgetKeys = watchKeys(box, field, on, push);
  const loseFocus = () => {
    if (!hasFocus()) return;
    box.classList.remove("focused");
    forgetKeys();
    speaker.sleep();
    push({ kind: "blur" });
  };
  on(box, "focusin", () => {
    box.classList.add("focused");
    wakeSpeaker();
  });
  on(box, "focusout", (event) => box.contains(event.relatedTarget) || loseFocus());
  on(
    document,
    "visibilitychange",
    () => document.hidden && hasFocus() && document.activeElement.blur(),
  );
  on(field, "input", () => push({ kind: "text", text: field.value }));
  watchPointer({ el, box, field, setup, hasFocus, takeFocus }, on, push);

  return {
    box,
    speaker,
    hasFocus,
    takeFocus,
    setSounds(wavs) {
      sounds = wavs;
      wakeSpeaker();
    },
    setMusic: (name) => speaker.loop((music = name)),
    setTextBox(wanted) {
      if (wanted) placeField(field, wanted, setup);
      // Focus moves before the field hides, or the next key would reach the notebook.
      if (hasFocus()) (wanted ? field : box).focus({ preventScroll: true });
      field.hidden = !wanted;
    },
    stop(reason) {
      box.classList.add("orphaned");
      notice.textContent = reason;
      speaker.sleep(); // since no key could mute it now
    },
    // Tells `resize` the pixels to a unit that the screen shows. Returns a function that stops it.
    watchScale(mostPixels, resize) {
      let scale = 0,
        settling;
      const fit = () => {
        const pixels = Math.min(Math.round(box.clientWidth * devicePixelRatio), mostPixels);
        if (pixels === 0 || pixels / setup.width === scale) return;
        const isFirst = !scale;
        resize((scale = pixels / setup.width), isFirst);
      };
      const resizing = new ResizeObserver(() => {
        clearTimeout(settling);
        settling = setTimeout(fit, scale ? SETTLE_MS : 0);
      });
      resizing.observe(box);
      return () => {
        resizing.disconnect();
        clearTimeout(settling);
      };
    },
  };
}

// On-screen keys, which page.css shows on a touch screen. The first half are for the left thumb.

function addTouchKeys(pads, keys, stage, push) {
  Object.entries(keys).forEach(([key, label], at, all) => {
    const pad = pads[at < Math.floor(all.length / 2) ? 0 : 1];
    const button = add(pad, "button", { textContent: label, tabIndex: -1 });
    let isDown = false;
    const change = (down) => (event) => {
      event.preventDefault(); // which would take the focus from the game
      if (down && !stage.hasFocus()) return stage.takeFocus();
      if (down === isDown) return;
      button.classList.toggle("down", (isDown = down));
      push({ kind: down ? "key_down" : "key_up", key });
    };
    button.onpointerdown = change(true);
    button.onpointerup = button.onpointercancel = button.onpointerleave = change(false);
    button.oncontextmenu = button.onmousedown = (event) => event.preventDefault();
  });
}

// The web page's host: it starts Python, and asks it for a frame at each refresh of the screen.

const MOST_PIXELS = 2400; // across the canvas
const LEAST_FRAME_MS = 10; // so that a very fast screen gets every second refresh
const FLUSH_MS = 500;

function showTrouble(text) {
  Object.assign(byId("trouble"), { textContent: text, hidden: !text });
}

function run(visit, flush) {
  const host = visit.host,
    setup = JSON.parse(host.setup);
  const canvas = document.createElement("canvas"),
    paint = makePainter(canvas);
  const refreshBar = watchBar(visit, flush, (event) => push(event));
  let events = [],
    last = performance.now(),
    flushed = last,
    shown = {},
    isOwed = false,
    hasStopped = false;

  const on = (target, name, handler, capture) =>
    target.addEventListener(name, handler, { passive: false, capture });
  const push = (event) => {
    if (event.kind === "move" && events.at(-1)?.kind === "move") events.pop();
    events.push(event);
    if (event.kind === "blur") frame(true); // a hidden page gets no more refreshes
  };
  if (matchMedia("(pointer: coarse)").matches) setup.invitation = "Tap to play";
  setup.clicks_through = true;
  const stage = makeStage(byId("game"), canvas, setup, on, push);
  addTouchKeys(document.querySelectorAll(".pad"), setup.touch_keys, stage, push);
  stage.setSounds(visit.sounds().toJs({ dict_converter: Object.fromEntries }));
  on(window, "pagehide", () => push({ kind: "blur" }));
  stage.watchScale(MOST_PIXELS, (scale) => {
    host.resize(scale);
    isOwed = true;
  });

  function frame(mustFlush, now = performance.now()) {
    if (hasStopped) return;
    const next = JSON.parse(host.frame(Math.max(now - last, 0) / 1000, JSON.stringify(events)));
    [events, last, isOwed] = [[], now, false];
    if (next.error) {
      hasStopped = true;
      stage.stop("The game stopped. Send your plays, then reload.");
      showTrouble(next.error);
    } else {
      paint(next.calls);
      if (stage.hasFocus()) next.sounds.forEach(stage.speaker.play);
      const changed = (name) => JSON.stringify(next[name]) !== JSON.stringify(shown[name]);
      if (changed("music")) stage.setMusic(next.music);
      if (changed("muted")) {
        byId("mute").textContent = next.muted ? "Unmute" : "Mute";
        if (next.muted) stage.speaker.hush();
      }
      if (changed("trouble")) showTrouble(next.trouble);
      const movesFocus = changed("text_box");
      shown = next; // first, since a move of the focus may ask for another frame
      if (movesFocus) stage.setTextBox(next.text_box);
      document.body.classList.add("ready");
    }
    if (mustFlush || hasStopped || now - flushed > FLUSH_MS) {
      flushed = now;
      if (flush()) refreshBar();
    }
  }
  requestAnimationFrame(function refresh(now) {
    requestAnimationFrame(refresh);
    if (isOwed || events.length || (stage.hasFocus() && now - last > LEAST_FRAME_MS))
      frame(false, now);
  });
}

async function main() {
  const site = JSON.parse(byId("site").textContent);
  const storage = openStorage(() => (byId("unkept").hidden = false));
  const python = await startPython(site, document.querySelector("progress"));
  const flush = (await storage)(python.FS);
  const visit = python.pyimport("labgames.lab.sharing.visit").Visit("/site", HOME);
  window.python = python; // for a designer at the browser's console
  python.globals.set("visit", visit);
  flush();
  run(visit, flush);
}

export default function start() {
  main().catch((error) => {
    byId("waiting").textContent = "The game could not start. Reload, or try a newer browser.";
    showTrouble(String(error));
  });
}

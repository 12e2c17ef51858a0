// Every message to the kernel makes it busy for an instant, and JupyterLab then redraws its status
// bar, toolbar and tab icon twice. That costs more than a frame of a game. So while a game has
// focus, JupyterLab hears of a busy kernel only once it has stayed busy.

const BUSY_MS = 200;

function calmStatus(kernel) {
  // A private name of JupyterLab's. Without it, a game only draws fewer frames.
  if (!kernel?._updateStatus || kernel.calmedForGames) return;
  kernel.calmedForGames = true;
  const update = kernel._updateStatus.bind(kernel);
  let waiting;
  kernel._updateStatus = (status) => {
    clearTimeout(waiting);
    if (status === "busy" && document.activeElement?.closest(".labgames-stage"))
      waiting = setTimeout(update, BUSY_MS, status);
    else update(status);
  };
}

// The bar under the game: pausing, muting, rating, sending the plays, and full screen.

const byId = (id) => document.getElementById(id);

// Returns a function to call when the player's files have changed.
function watchBar(visit, flush, push) {
  const rating = byId("rating"),
    form = rating.querySelector("form");
  const refresh = () => {
    const latest = JSON.parse(visit.latest());
    if (latest) byId("too-soon").hidden = true;
    byId("rate").classList.toggle("inviting", Boolean(latest?.invites));
    return latest;
  };
  const played = () => {
    const latest = refresh();
    byId("too-soon").hidden = Boolean(latest);
    return latest;
  };
  // A game pauses when it loses focus, which a tap on a button does not bring about on every phone.
  document.querySelector("nav").addEventListener("click", () => document.activeElement.blur(), true);
  byId("mute").onclick = () => ["key_down", "key_up"].forEach((kind) => push({ kind, key: "m" }));
  byId("rate").onclick = () => {
    const latest = played();
    if (!latest) return;
    form.reset();
    for (const name of ["fun", "difficulty", "note"]) form[name].value = latest[name] ?? "";
    rating.showModal();
  };
  form.onsubmit = ({ submitter }) => {
    if (submitter.value !== "save") return;
    visit.rate(JSON.stringify(Object.fromEntries([...new FormData(form)].filter(([, it]) => it))));
    flush();
    refresh();
  };
  byId("send").onclick = () => {
    if (!played()) return;
    const { name, text, summary } = JSON.parse(visit.file());
    const link = byId("download");
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = name;
    byId("contents").textContent = summary;
    byId("sending").showModal();
  };
  byId("full").hidden = !document.fullscreenEnabled;
  byId("full").onclick = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  refresh();
  return refresh;
}

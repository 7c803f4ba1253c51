// A running fight's odds are asked for only while they can be seen, and again only when the round
// changes or someone falls.
(() => {
  const PAUSE_MS = 10_000;
  let stage = "", panel = null, inView = false, stale = true, resting = false;

  function ask() {
    if (!panel || !stale || resting || !inView || document.hidden) return;
    stale = false;
    resting = true;
    setTimeout(() => { resting = false; ask(); }, PAUSE_MS);
    htmx.trigger(panel, "stale");
  }

  const watcher = new IntersectionObserver((seen) => { inView = seen.at(-1).isIntersecting; ask(); });

  function changed() {
    const present = document.getElementById("fight-odds");
    const reached = $("[data-stage]")?.dataset.stage;
    stale ||= reached !== stage;
    stage = reached;
    if (present === panel) return ask();
    watcher.disconnect();
    panel = present;
    inView = resting = false;
    if (panel) watcher.observe(panel);
  }

  document.addEventListener("visibilitychange", ask);
  document.body.addEventListener("redrawn", changed);
  addEventListener("load", changed);
})();

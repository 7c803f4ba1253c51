// A running fight's odds are asked for only while they can be seen, and then only now and then.
(() => {
  const PAUSE_MS = 10_000;
  let panel = null, inView = false, stale = true, resting = false;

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
    stale = true;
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

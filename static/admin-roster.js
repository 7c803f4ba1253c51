// Sends the import form without leaving the page, so that the chosen file is still there to be
// sent again after the preview.
const form = document.getElementById("roster-import");
const preview = document.getElementById("import-preview");
const status = document.getElementById("import-status");
let latest = 0;

form.addEventListener("change", (event) => {
  if (!preview.contains(event.target) && form.checkValidity()) form.requestSubmit();
});

// Picking the same file again, after mending it, must count as a change.
form.elements.file.addEventListener("click", (event) => {
  event.target.value = "";
  preview.replaceChildren();
});

// Back may bring the page back just as it was left, which is in the middle of its import.
addEventListener("pageshow", ({ persisted }) => persisted && preview.inert && location.reload());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new FormData(form, event.submitter);
  const turn = ++latest;
  status.textContent = body.has("agreed") ? "Importing…" : "Reading…";
  preview.inert = true;
  try {
    const response = await fetch("", { method: "POST", body, headers: { "HX-Request": "true" } });
    const html = await response.text();
    if (turn !== latest) return;
    const next = response.headers.get("HX-Redirect");
    if (next) return location.assign(next);
    if (response.redirected) return location.reload();
    if (response.ok || response.status === 422) {
      preview.innerHTML = html;
      status.textContent = "";
    } else {
      status.textContent = response.status === 413
        ? "The file is too large. Split it into smaller ones."
        : `The server refused that (${response.status}). Reload the page and try again.`;
    }
  } catch {
    status.textContent = "The file could not be sent. If it has changed, choose it again.";
  }
  preview.inert = false;
});

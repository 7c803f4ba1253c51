// Forms with a file or a long text: a bar shows the sending, and then the server's work.
// It builds on table.js. web/progress.py is the other half.
"use strict";

const ASK_PROGRESS_MS = 500;

function showProgress(form, label, done, total) {
  if (!$(".progress", form)) {
    $(".problem", form).insertAdjacentHTML("beforebegin", '<label class="progress preview" hx-morph-skip><span role="status"></span><progress></progress></label>');
    $(".progress", form).scrollIntoView({ block: "nearest" });
  }
  const [words, bar] = $(".progress", form).children;
  if (words.textContent !== `${label}…`) words.textContent = `${label}…`;
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

const hideProgress = (root) => $$(".progress", root).forEach((box) => box.remove());

// In place of `fetch`, which cannot tell how much has been sent.
function sendWithProgress(form, url, { body, headers }) {
  const request = new XMLHttpRequest();
  let sent = false;
  let stopSending;
  const waiting = () => request.readyState !== XMLHttpRequest.DONE;
  const named = { "Searchers-Progress": crypto.getRandomValues(new Uint32Array(4)).join("") };

  async function ask() {
    const now = await fetch(url, { headers: named }).then((answer) => answer.json()).catch(() => ({}));
    if (!waiting()) return;
    if (now.label) showProgress(form, now.label, now.done, now.total);
    setTimeout(ask, ASK_PROGRESS_MS);
  }

  // The server answers the request itself, once it has stopped.
  function cancel() {
    if (!waiting()) return;
    if (!sent) return stopSending();
    fetch(url, { headers: { ...named, "Searchers-Cancel": "yes" }, keepalive: true }).catch(() => {});
    // It may not have begun yet.
    setTimeout(cancel, ASK_PROGRESS_MS);
  }

  request.open("POST", url);
  request.responseType = "blob";
  for (const header of Object.entries({ ...headers, ...named })) request.setRequestHeader(...header);
  request.upload.onprogress = ({ loaded, total }) => showProgress(form, "Sending", loaded, total);
  request.upload.onload = () => {
    sent = true;
    showProgress(form, $("[type=file]", form) ? "Reading" : "Saving");
    if ("reportsProgress" in form.dataset) setTimeout(ask, ASK_PROGRESS_MS);
  };
  showProgress(form, "Sending");
  if (form.dataset.reportsProgress === "cancellable") {
    $(".progress", form).insertAdjacentHTML("beforeend", '<button type="button">Cancel</button>');
    $(".progress button", form).onclick = cancel;
    addEventListener("pagehide", cancel, { once: true });
  }
  return new Promise((resolve, reject) => {
    stopSending = () => {
      resolve(new Response("Cancelled. Nothing was kept.", { status: 422 }));
      request.abort();
    };
    request.onerror = request.onabort = () => reject(new TypeError("The upload failed."));
    request.onload = () => {
      const lines = request.getAllResponseHeaders().trim().split("\r\n");
      const pairs = lines.map((line) => line.match(/(.*?): ?(.*)/).slice(1));
      resolve(new Response(request.status === 204 ? null : request.response, { status: request.status, headers: pairs }));
    };
    request.send(body);
  });
}

on("htmx:before:request", ({ detail: { ctx } }) => {
  const form = ctx.sourceElement;
  if (!isWrite(ctx) || !(ctx.request.body instanceof FormData)) return;
  // Nobody knows how long a large file takes on this connection.
  clearTimeout(ctx.requestTimeout);
  const tooLarge = $$("[data-most]", form).find((input) => input.files[0]?.size > Number(input.dataset.most));
  ctx.fetch = tooLarge
    ? async () => new Response(tooLarge.dataset.tooLarge, { status: 413 })
    : (url, options) => sendWithProgress(form, url, options);
});

// While the next page loads, the bar stays.
on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (isWrite(ctx) && !ctx.hx?.redirect) hideProgress(ctx.sourceElement);
});

// Back may bring a page back just as it was left, which is in the middle of its upload.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || !$(".progress")) return;
  hideProgress(document);
  $$("[type=file]").forEach((input) => (input.value = ""));
});

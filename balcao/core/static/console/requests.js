// What every htmx request shares: the CSRF token, the digests that a poll sends, and the toast
// that reports a failure. The toast's wording comes from its data attributes.
(() => {
  "use strict";

  // The console's policy lets Alpine evaluate attributes. htmx has no need to.
  Object.assign(htmx.config, { allowEval: false, allowScriptTags: false });

  const WORKING_POLL_MS = 400;
  const FAILURES = { 0: "offline", 401: "expired", 403: "forbidden", 404: "missing", 413: "tooLarge" };
  const toast = () => document.getElementById("toast");
  const isPoll = (event) => event.detail.elt.id === "poller";
  const refresh = () => document.getElementById("poller")?.dispatchEvent(new Event("refresh"));

  // A login in another tab changes the token, so the cookie is fresher than the page.
  const csrfToken = () =>
    document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? toast()?.dataset.csrfToken;

  let toastIsFromPoll = false;

  function report(xhr, fromPoll) {
    const box = toast();
    const isRefusal = xhr.status < 500 && xhr.status !== 413
      && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const text = isRefusal ? xhr.responseText : box.dataset[FAILURES[xhr.status] ?? "failed"];
    const line = box.querySelector("p");
    // Rewriting the same words would have a screen reader repeat them at every poll.
    if (line.textContent !== text) line.textContent = text;
    box.querySelector("a").hidden = xhr.status !== 401;
    box.hidden = false;
    toastIsFromPoll = fromPoll;
  }

  document.addEventListener("htmx:configRequest", (event) => {
    if (event.detail.verb !== "get") event.detail.headers["X-CSRFToken"] = csrfToken();
    if (!isPoll(event)) return;
    for (const { dataset } of document.querySelectorAll("[data-region]")) {
      event.detail.parameters[`digest-${dataset.region}`] = dataset.digest;
    }
  });

  // Listens on the request itself: a poll may replace the element that sent it, and that
  // element's events then never reach the document.
  document.addEventListener("htmx:beforeSend", (event) => {
    const { xhr, requestConfig } = event.detail;
    const fromPoll = isPoll(event);
    const isAction = requestConfig.verb !== "get";
    if (!toast() || !(fromPoll || isAction || event.detail.elt.matches(".earlier"))) return;
    xhr.addEventListener("loadend", () => {
      if (xhr.status === 0 || xhr.status >= 400) report(xhr, fromPoll);
      else if (isAction || toastIsFromPoll) toast().hidden = true;
      if (isAction) refresh();
      else if (xhr.status && document.querySelector("[data-working]")) hurry();
    });
  });

  let hurrying;
  function hurry() {
    clearTimeout(hurrying);
    hurrying = setTimeout(refresh, WORKING_POLL_MS);
  }

  // A list that a poll redraws stays where it was scrolled to.
  let scrolled = [];
  document.addEventListener("htmx:beforeSwap", () => {
    scrolled = [...document.querySelectorAll("[data-keeps-scroll]")].map((list) => [list.id, list.scrollTop]);
  });
  document.addEventListener("htmx:afterSwap", () => {
    for (const [id, top] of scrolled) document.getElementById(id)?.scrollTo({ top });
  });

  function closeMenus(except) {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.contains(except)) menu.open = false;
    }
  }

  document.addEventListener("click", (event) => {
    if (event.target.closest("#toast button")) toast().hidden = true;
    // The first click of a double click can put another action under the pointer.
    if (event.detail > 1 && event.target.closest("[data-region] form button")) event.preventDefault();
    closeMenus(event.target);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    document.querySelector(".menu[open] summary")?.focus();
    closeMenus(null);
    if (toast()) toast().hidden = true;
  });

  // Unfold's sidebar toggles are plain spans, which no keyboard reaches.
  document.addEventListener("DOMContentLoaded", () => {
    for (const toggle of document.querySelectorAll('#header-inner span[x-on\\:click^="sidebar"]')) {
      Object.assign(toggle, { tabIndex: 0, role: "button", ariaLabel: toast()?.dataset.sidebar });
      toggle.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && toggle.click());
    }
  });

  // Browsers slow the timers of a hidden tab.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
})();

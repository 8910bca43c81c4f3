// Answering one message in particular. The quote is kept with the draft.
(() => {
  "use strict";

  const strip = document.querySelector(".composer .quoting");
  if (!strip) return;
  const form = strip.closest("form");
  const field = form.elements.namedItem("quoted");
  const box = form.elements.namedItem("text");
  const key = `${form.dataset.draft}:quote`;
  let sending;

  function show(quote) {
    field.value = quote?.id ?? "";
    strip.querySelector(".quote span").textContent = quote?.words ?? "";
    strip.hidden = !quote;
  }

  function change(quote) {
    show(quote);
    try {
      if (quote) localStorage.setItem(key, JSON.stringify(quote));
      else localStorage.removeItem(key);
    } catch { /* Storage can be full or turned off. */ }
    // It is another draft now, and needs another id.
    form.dispatchEvent(new Event("input"));
  }

  try { show(JSON.parse(localStorage.getItem(key))); } catch { /* see above */ }

  document.addEventListener("click", ({ target }) => {
    const message = target.closest("[data-quotes]")?.closest("[data-message]");
    if (message) {
      const words = message.querySelector(".text") ?? message.querySelector(".file span:not([aria-hidden])");
      change({ id: message.dataset.message, words: words?.textContent.slice(0, 200) ?? "…" });
    } else if (target.closest(".quoting button")) change(null);
    else return;
    box.focus();
  });
  form.addEventListener("htmx:configRequest", ({ target }) => {
    if (target === form) sending = field.value;
  });
  form.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target === form && detail.successful && sending && field.value === sending) change(null);
  });
})();

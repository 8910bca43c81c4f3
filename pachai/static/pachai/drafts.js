// Keeps what is typed into a form[data-keeps] until the server has accepted it.
// The attribute holds the user's name, as people can share a browser.
(() => {
  "use strict";

  // Storage can be full or turned off. The draft then lasts as long as the page.
  function attempt(use) {
    try { return use(localStorage); } catch { return null; }
  }

  for (const form of document.querySelectorAll("form[data-keeps]")) {
    const key = `draft:${form.dataset.keeps}:${form.getAttribute("hx-post")}`;
    // A confirmation is given afresh each time.
    const fields = [...form.querySelectorAll("textarea, select, input:not([type=checkbox])")];
    // Only what was changed is kept: the rest may be newer when the page is next loaded.
    const initial = new Map(fields.map((field) => [field, field.value]));
    const forget = () => attempt((storage) => storage.removeItem(key));

    const kept = attempt((storage) => JSON.parse(storage.getItem(key)));
    if (kept) {
      for (const field of fields) field.value = kept[field.name] ?? field.value;
      form.closest("details")?.setAttribute("open", "");
    }

    form.addEventListener("input", () => {
      const changed = fields.filter((field) => field.value !== initial.get(field));
      const draft = Object.fromEntries(changed.map((field) => [field.name, field.value]));
      attempt((storage) => storage.setItem(key, JSON.stringify(draft)));
    });
    form.addEventListener("reset", forget);
    // Before htmx reads the answer, which may send the browser to another page.
    form.addEventListener("htmx:beforeOnLoad", ({ detail }) => detail.xhr.status < 300 && forget());
  }
})();

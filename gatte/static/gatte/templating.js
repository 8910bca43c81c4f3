// Shows a template's text as its variables are typed.
(() => {
  "use strict";

  const sheet = document.getElementById("sheet-body");
  const blanks = new WeakMap();

  sheet.addEventListener("input", () => {
    const preview = sheet.querySelector("#template-preview");
    if (!preview) return;
    const values = new Map([...sheet.querySelectorAll("[data-variable]")].map((each) => [each.dataset.variable, each.value.trim()]));
    const texts = document.createTreeWalker(preview, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      if (!blanks.has(node)) blanks.set(node, node.data);
      node.data = blanks.get(node).replace(/\{\{(.+?)\}\}/g, (blank, key) => values.get(key) || blank);
    }
  });
  // The dialog closes on any request that succeeds, and fetching the fields is not the end.
  sheet.addEventListener("htmx:afterRequest", (event) => event.target.matches(".templating select") && event.stopPropagation());
  // Unfold listens on every file input, and fails on one that is not its own widget.
  sheet.addEventListener("change", (event) => event.target.type === "file" && event.stopPropagation(), { capture: true });
})();

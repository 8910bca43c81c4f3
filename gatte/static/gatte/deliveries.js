// Gives a message what came after it was shown: its tick, why it failed, or its file.
// The server draws those in a live region.
(() => {
  "use strict";

  const log = document.querySelector(".inbox #transcript");
  if (!log) return;
  const drawn = new WeakMap();

  function place() {
    const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 2;
    for (const template of document.querySelectorAll("template[data-delivery]")) {
      const message = log.querySelector(`[data-message="${template.dataset.delivery}"]`);
      // One that has not changed keeps its focus.
      if (!message || drawn.get(message) === template.innerHTML) continue;
      drawn.set(message, template.innerHTML);
      for (const old of message.querySelectorAll(".tick, .undelivered")) old.remove();
      const [tick, ...explanation] = document.importNode(template.content, true).children;
      message.querySelector(".byline").append(tick);
      message.append(...explanation);
      htmx.process(message);
    }
    for (const template of document.querySelectorAll("template[data-file-of]")) {
      const bubble = log.querySelector(`[data-message="${template.dataset.fileOf}"] .bubble`);
      if (bubble && !bubble.querySelector(".file")) bubble.prepend(document.importNode(template.content, true));
    }
    if (wasAtEnd) log.scrollTop = log.scrollHeight;
  }

  document.addEventListener("htmx:afterSettle", place);
  document.addEventListener("DOMContentLoaded", place);
})();

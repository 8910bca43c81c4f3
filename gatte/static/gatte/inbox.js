// The inbox's shortcuts, dialogs and focus, and the transfers in its transcript.
(() => {
  "use strict";

  const inbox = document.querySelector(".inbox");
  const toast = document.getElementById("toast");
  const box = inbox.querySelector(".composer textarea");

  function refocus() {
    // After a click in a dialog, Chromium gives the box its focus back but not its caret.
    box?.blur();
    // On a phone, the box would bring the keyboard up over the conversation.
    ((matchMedia("(pointer: fine)").matches && box) || inbox.querySelector(".transcript"))?.focus();
  }

  // Dialogs. A modal one makes the page inert, so the toast moves into it while it is open.

  document.addEventListener("click", ({ target }) => {
    const opener = target.closest("[data-opens]");
    if (opener) {
      const dialog = document.getElementById(opener.dataset.opens);
      opener.closest(".menu")?.removeAttribute("open");
      dialog.append(toast);
      dialog.showModal();
    }
    target.closest("[data-closes]")?.closest("dialog").close();
  });
  for (const dialog of document.querySelectorAll("dialog.ask")) {
    dialog.addEventListener("close", () => {
      document.body.append(toast);
      document.getElementById("sheet-body").replaceChildren();
      if (document.activeElement === box || !inbox.contains(document.activeElement)) refocus();
    });
    dialog.addEventListener("htmx:afterRequest", ({ detail }) => {
      if (!detail.successful) return;
      detail.elt.reset();
      dialog.close();
    });
  }

  // Shortcuts

  function step(by) {
    const rows = [...inbox.querySelectorAll("#queue-rows li > a")];
    const at = rows.findIndex((row) => row.hasAttribute("aria-current"));
    (at < 0 ? rows[0] : rows[at + by])?.click();
  }

  function write(mode) {
    inbox.querySelector(`[name=mode][value=${mode}]`)?.click();
    box?.focus();
  }

  function press(control) {
    if (control.matches("button, a")) return control.click();
    control.closest(".menu")?.setAttribute("open", "");
    control.focus();
  }

  const KEYS = { J: () => step(1), K: () => step(-1), R: () => write("reply"), P: () => write("note") };

  document.addEventListener("keydown", (event) => {
    if (event.repeat || document.querySelector("dialog[open]")) return;
    // `code`, because Option changes `key` on a Mac. AltGr, which types / and ? on Brazilian
    // keyboards, arrives with Ctrl.
    const isAlt = event.altKey && !event.ctrlKey && !event.metaKey && !event.shiftKey;
    const asksForHelp = event.key === "?" && !event.target.matches("input, textarea, select");
    const letter = asksForHelp ? "H" : isAlt && event.code.match(/^Key(\w)$/)?.[1];
    if (!letter) return;
    const control = inbox.querySelector(`[aria-keyshortcuts="Alt+${letter}"]`);
    if (!KEYS[letter] && !control) return;
    event.preventDefault();
    if (control) press(control);
    else KEYS[letter]();
  });

  // An action redraws the heading and the notice, and its button goes with the focus on it.

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
    if (!elt.matches(".chat [data-region] form")) return;
    xhr.addEventListener("load", () => {
      if (xhr.status >= 400) return;
      elt.closest(".menu")?.removeAttribute("open");
      refocus();
    });
  });

  // Transfers, among the messages

  function placeTransfers() {
    const log = inbox.querySelector("#transcript");
    for (const template of inbox.querySelectorAll("template[data-after]")) {
      const line = template.content.firstElementChild;
      let previous = log.querySelector(`[data-message="${template.dataset.after}"]`);
      if (!previous || document.getElementById(line.id)) continue;
      while (previous.nextElementSibling?.matches(".transfer")) previous = previous.nextElementSibling;
      const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 2;
      previous.after(document.importNode(line, true));
      if (wasAtEnd) log.scrollTop = log.scrollHeight;
    }
  }

  document.addEventListener("htmx:afterSettle", placeTransfers);
  placeTransfers();
  inbox.querySelector("#queue-rows [aria-current]")?.scrollIntoView({ block: "nearest" });
})();

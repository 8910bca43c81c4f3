// Keeping what is typed: drafts outlive the page, and a poll never redraws a region in use.
(() => {
  "use strict";

  const OPEN_EDITOR = "details[data-editor][open], div[data-editor]";

  // With a delay, a form could be typed in before its draft is recalled and its focus is set.
  htmx.config.defaultSettleDelay = 0;

  // Storage can be full or turned off. The page then warns before it is left.
  let isUnkept = false;
  const keyOf = (form) => `consultor:${form.dataset.keeps}`;
  const valuesOf = (form) => JSON.stringify(Object.fromEntries(new FormData(form)));

  function keep(form) {
    form.classList.add("is-unsaved");
    try { localStorage.setItem(keyOf(form), valuesOf(form)); } catch { isUnkept = true; }
  }

  function forget(form) {
    form.classList.remove("is-unsaved");
    isUnkept = false;
    try { localStorage.removeItem(keyOf(form)); } catch { /* see above */ }
  }

  function recall(form) {
    let kept = null;
    try { kept = JSON.parse(localStorage.getItem(keyOf(form))); } catch { /* see above */ }
    if (!kept) return;
    for (const [name, value] of Object.entries(kept)) {
      const field = form.querySelector(`[name="${name}"]`);
      if (field) field.value = value;
    }
    form.classList.add("is-unsaved");
    form.dispatchEvent(new Event("restored"));
  }

  function close(editor) {
    const hadFocus = editor.contains(document.activeElement);
    const opener = editor.closest(".card")?.querySelector(".face") ?? editor.querySelector("summary");
    if (editor.matches("details")) editor.open = false;
    else editor.remove();
    if (hadFocus) opener.focus();
  }

  // A draft of a deliverable remembers the version that it began from.
  function showConflict() {
    const notice = document.querySelector(".conflict");
    if (notice) notice.hidden = notice.dataset.current === document.querySelector("input[name=base]").value;
  }

  document.addEventListener("htmx:load", ({ target }) => {
    target.querySelectorAll("form[data-keeps]").forEach(recall);
    if (target.matches("div[data-editor]")) target.querySelector("textarea").focus();
    showConflict();
  });
  document.addEventListener("toggle", ({ target }) => {
    if (target.matches("details[data-editor][open]")) target.querySelector(".entry > *").focus();
  }, { capture: true });
  document.addEventListener("input", ({ target }) => target.form?.dataset.keeps && keep(target.form));
  document.addEventListener("reset", ({ target }) => {
    if (!target.dataset.keeps) return;
    forget(target);
    const editor = target.closest("[data-editor]");
    if (editor) close(editor);
  });
  document.addEventListener("keydown", (event) => {
    const editor = event.target.closest(OPEN_EDITOR);
    if (editor && event.key === "Escape") close(editor);
    if (event.key !== "Enter" || event.isComposing || !event.target.form?.dataset.keeps) return;
    if (event.ctrlKey || event.metaKey || event.target.matches("[data-one-line]")) {
      event.preventDefault();
      event.target.form.requestSubmit();
    }
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-discards]");
    if (!button || !confirm(button.dataset.discards)) return;
    forget(button.form);
    location.reload();
  });
  addEventListener("beforeunload", (event) => isUnkept && event.preventDefault());

  // A skipped redraw leaves the old digest in place, so the next poll offers it again.
  let pressed = null;
  let saving = 0;
  let pollIsOutdated = false;

  document.addEventListener("pointerdown", ({ target }) => (pressed = target), { capture: true });
  for (const name of ["pointerup", "pointercancel", "contextmenu"]) {
    document.addEventListener(name, () => (pressed = null), { capture: true });
  }

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
    if (elt.id === "poller") pollIsOutdated = false;
    if (requestConfig.verb === "get") return;
    const region = elt.closest("[data-region]");
    const editors = [...(region?.querySelectorAll(OPEN_EDITOR) ?? [])];
    const sent = elt.dataset.keeps && valuesOf(elt);
    if (region) saving += 1;
    xhr.addEventListener("loadend", () => {
      if (region) {
        saving -= 1;
        pollIsOutdated = true;
      }
      if (xhr.status < 200 || xhr.status >= 300) return;
      // Whatever was typed while the form was on its way stays.
      if (sent && sent !== valuesOf(elt)) return;
      if (sent) forget(elt);
      if (elt.matches("[data-empties]")) elt.reset();
      editors.forEach(close);
    }, { capture: true });
  });

  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    const region = detail.target;
    if (!region.dataset.region) return;
    const isInUse = region.contains(pressed) || region.querySelector(`${OPEN_EDITOR}, .sortable-chosen, .face.htmx-request`);
    if (isInUse || saving || pollIsOutdated) detail.shouldSwap = false;
  });
})();

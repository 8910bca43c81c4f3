// The transcript's scrolling, and the composer's drafts.
(() => {
  "use strict";

  const NEAR_END_PX = 60;
  // A message that appears just as the reader clicks has not been read.
  const READING_MS = 1000;

  function watchTranscript(log) {
    const unread = document.querySelector(".unread");
    // The highest, since a message that arrived late is shown above lower ids.
    const lastId = () => Math.max(0, ...[...log.querySelectorAll("[data-message]")].map((each) => Number(each.dataset.message)));
    const isAtEnd = () => log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX;
    let follows = true;
    let shown = lastId();
    let seen = shown;
    let announced = 0;
    let top = 0;

    function goToEnd() {
      follows = true;
      log.scrollTop = log.scrollHeight;
      top = log.scrollTop;
      noteReading();
    }

    function noteReading() {
      if (!follows || document.hidden || !log.clientHeight) return;
      if (unread) unread.hidden = true;
      const id = lastId();
      setTimeout(() => {
        seen = Math.max(seen, id);
        if (id <= announced) return;
        announced = id;
        document.dispatchEvent(new CustomEvent("transcript:seen", { detail: { id } }));
      }, READING_MS);
    }

    log.addEventListener("scroll", () => {
      // A resize scrolls too. Only going up means that the reader has left the end.
      follows = isAtEnd() || (follows && log.scrollTop >= top);
      top = log.scrollTop;
      noteReading();
    });
    document.addEventListener("visibilitychange", noteReading);
    unread?.addEventListener("click", goToEnd);
    new ResizeObserver(() => follows && goToEnd()).observe(log);

    new MutationObserver(() => {
      if (lastId() === shown) return;
      shown = lastId();
      if (follows) goToEnd();
      else if (unread) unread.hidden = false;
    }).observe(log, { childList: true });

    // A transcript makes its message taller.
    log.addEventListener("htmx:load", ({ target }) => follows && target.matches(".heard") && goToEnd());

    // Earlier messages go in above, and what was being read stays in place.
    log.addEventListener("htmx:beforeSwap", () => {
      const height = log.scrollHeight - log.scrollTop;
      document.addEventListener("htmx:afterSwap", () => (log.scrollTop = log.scrollHeight - height), { once: true });
    });

    document.addEventListener("htmx:configRequest", ({ detail }) => {
      if (detail.elt.id === "poller") {
        detail.parameters.after = lastId();
        const notes = [...log.querySelectorAll("[data-listening]")].map((each) => each.dataset.listening);
        if (notes.length) detail.parameters.listening = notes.join();
      }
      if (detail.elt.matches("[data-sends-seen]")) detail.parameters.seen = seen;
      if (detail.verb !== "get") goToEnd();
    });

    // A search opens the page at its hit.
    const at = Number(new URLSearchParams(location.search).get("at"));
    const hit = log.querySelector(`[data-message="${at}"], [data-comment="${at}"]`);
    if (!hit) return goToEnd();
    hit.classList.add("is-hit");
    log.scrollTop += hit.getBoundingClientRect().top - log.getBoundingClientRect().top - log.clientHeight / 4;
    top = log.scrollTop;
    follows = isAtEnd();
    noteReading();
  }

  // Storage can be full or turned off. The draft then lasts as long as the page.
  const drafts = {
    read(key) {
      try { return JSON.parse(localStorage.getItem(key)); } catch { return null; }
    },
    write(key, draft) {
      try {
        if (draft.text || draft.file || draft.mode === "note") localStorage.setItem(key, JSON.stringify(draft));
        else localStorage.removeItem(key);
      } catch { /* see above */ }
    },
  };

  // A draft's file, which localStorage cannot hold. `use` makes one request of the store.
  const withFiles = (use) => new Promise((resolve, reject) => {
    const opening = indexedDB.open("drafts");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const change = opening.result.transaction("files", "readwrite");
      const request = use(change.objectStore("files"));
      change.oncomplete = () => resolve(request.result);
      change.onabort = reject;
      opening.result.close();
    };
  }).catch(() => null);

  // crypto.randomUUID() is missing on plain HTTP.
  const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  function watchComposer(form) {
    const [id, text, file, mode] = ["id", "text", "file", "mode"].map((name) => form.elements.namedItem(name));
    const chosen = form.querySelector(".chosen");
    const hasKeyboard = matchMedia("(pointer: fine)").matches;
    const options = [...form.querySelectorAll("[type=checkbox]")];
    const lost = form.querySelector(".file-lost");
    const key = form.dataset.draft;
    let sending = null;
    let stored;
    // The name of the draft's file, until it is back in the form.
    let awaited;

    function draw() {
      chosen.hidden = !file.files.length;
      chosen.querySelector(".name").textContent = file.files[0]?.name ?? "";
      text.placeholder = text.dataset[mode?.value ?? "reply"];
    }

    // An id stands for one exact draft: sending it again is a repeat, and any edit is a new one.
    function edited() {
      id.value = newId();
      const ticked = options.filter((option) => option.checked).map((option) => option.name);
      drafts.write(key, { id: id.value, text: text.value, mode: mode?.value, ticked, file: file.files[0]?.name ?? awaited });
      if (file.files[0] !== stored) {
        const next = (stored = file.files[0]);
        withFiles((files) => (next ? files.put(next, key) : files.delete(key)));
        lost.hidden = true;
      }
      draw();
    }

    async function restoreFile(name) {
      awaited = name;
      const found = await withFiles((files) => files.get(key));
      awaited = undefined;
      if (file.files.length) return;
      if (found?.name === name) {
        const carrier = new DataTransfer();
        carrier.items.add(found);
        file.files = carrier.files;
        stored = file.files[0];
      } else {
        lost.querySelector("span").textContent = name;
        lost.hidden = false;
      }
      draw();
    }

    const kept = drafts.read(key);
    id.value = kept?.id ?? newId();
    if (kept) text.value = kept.text;
    if (kept && mode) mode.value = kept.mode;
    for (const option of options) option.checked = kept?.ticked?.includes(option.name);
    if (kept?.file) restoreFile(kept.file);
    draw();
    if (hasKeyboard) text.focus();

    form.addEventListener("input", edited);
    chosen.addEventListener("click", () => {
      file.value = "";
      edited();
      text.focus();
    });
    form.addEventListener("click", (event) => {
      // Arrow keys click a radio button too, with a detail of 0, and must keep the focus.
      if (event.target.name === "mode" && event.detail) text.focus();
    });
    // Unfold listens on every file input, and fails on one that is not its own widget.
    form.addEventListener("change", (event) => {
      if (event.target !== file) return;
      event.stopPropagation();
      text.focus();
    }, { capture: true });
    text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    document.addEventListener("click", (event) => {
      const says = event.target.closest("[data-says]")?.dataset.says;
      if (says === undefined) return;
      const hasDraft = text.value.trim() !== "";
      text.value = hasDraft ? `${text.value} ${says}` : says;
      edited();
      text.focus();
      if (!hasDraft) form.requestSubmit();
    });

    form.addEventListener("htmx:configRequest", (event) => {
      // The form's other buttons make requests of their own.
      if (event.target !== form) return;
      if (awaited || (!text.value.trim() && !file.files.length)) event.preventDefault();
      else sending = { text: text.value, file: file.files[0] };
    });
    form.addEventListener("htmx:afterRequest", (event) => {
      if (event.target !== form || !event.detail.successful) return;
      // Whatever was typed while the message was on its way stays.
      if (text.value.startsWith(sending.text)) text.value = text.value.slice(sending.text.length);
      if (file.files[0] === sending.file) file.value = "";
      for (const option of options) option.checked = false;
      lost.hidden = true;
      edited();
    });
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll(".transcript").forEach(watchTranscript);
    document.querySelectorAll("form.composer").forEach(watchComposer);
  });
})();

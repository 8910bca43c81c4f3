// Canned replies and suggestions. Both only put text in the box: the agent sends it.
(() => {
  "use strict";

  const box = document.querySelector(".inbox .composer textarea");
  if (!box) return;
  const picker = document.getElementById("canned");
  const options = [...picker.querySelectorAll("[role=option]")];
  const advice = document.getElementById("advice");
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  // A slash that starts a word, so that dates and links open nothing.
  const typed = () => box.value.slice(0, box.selectionStart).match(/(?<=^|\s)\/[\p{L}\d_-]*$/u)?.[0];
  let matches = [];
  let chosen = 0;
  let gaps = [];

  function draw() {
    picker.hidden = !matches.length;
    for (const option of options) {
      option.hidden = !matches.includes(option);
      option.ariaSelected = String(option === matches[chosen]);
    }
    if (picker.hidden) return box.removeAttribute("aria-activedescendant");
    box.setAttribute("aria-activedescendant", matches[chosen].id);
    matches[chosen].scrollIntoView({ block: "nearest" });
  }

  function offer(command) {
    const wanted = fold(command ?? "");
    matches = command ? options.filter((option) => fold(option.textContent).includes(wanted.slice(1))) : [];
    chosen = Math.max(0, matches.findIndex((option) => fold(option.textContent).trim().startsWith(wanted)));
    draw();
  }

  function insert(text, start, end) {
    box.focus();
    box.setRangeText(text, start, end, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function pick(option) {
    const end = box.selectionStart;
    const start = end - (typed()?.length ?? 0);
    const missing = option.dataset.gaps.split(" ").filter(Boolean);
    gaps.push(...missing);
    insert(option.dataset.text, start, end);
    offer(null);
    if (!missing.length) return;
    const at = box.value.indexOf(missing[0], start);
    box.setSelectionRange(at, at + missing[0].length);
  }

  box.setAttribute("aria-autocomplete", "list");
  box.setAttribute("aria-controls", "canned-options");
  box.addEventListener("input", () => {
    gaps = gaps.filter((gap) => box.value.includes(gap));
    box.setCustomValidity(gaps.length ? picker.dataset.unfilled : "");
    offer(typed());
  });

  // Captured above the box, so that Enter picks a reply before the composer can send.
  box.form.addEventListener("keydown", (event) => {
    if (picker.hidden || event.target !== box || event.isComposing || event.shiftKey) return;
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) {
      chosen = (chosen + by + matches.length) % matches.length;
      draw();
    } else if (["Enter", "Tab"].includes(event.key) && typed()) pick(matches[chosen]);
    else if (event.key === "Escape") offer(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });

  document.addEventListener("click", ({ target }) => {
    const option = target.closest("#canned [role=option]");
    if (option) pick(option);
    else offer(null);

    const suggested = target.closest("[data-inserts]")?.dataset.inserts;
    if (suggested) insert(box.value.trim() ? `\n${suggested}` : suggested, box.value.length, box.value.length);
    if (suggested || target.closest("[data-dismisses]")) {
      advice.replaceChildren();
      box.focus();
    }
  });
})();

// Canned replies, mentions and suggestions. They only put text in the box: the agent sends it.
(() => {
  "use strict";

  const box = document.querySelector(".inbox .composer textarea");
  if (!box) return;
  const picker = document.getElementById("canned");
  const advice = document.getElementById("advice");
  const options = () => [...picker.querySelectorAll("[role=option]")];
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const isNote = () => box.form.elements.mode.value === "note";
  let matches = [];
  let best = 0;
  // -1 while Enter still sends.
  let chosen = -1;
  let gaps = [];

  // A slash or an @ that starts a word, so that dates, links and e-mail addresses open nothing.
  function typed() {
    const before = box.value.slice(0, box.selectionStart);
    return before.match(isNote() ? /(?<=^|\s)(\/|@)[\p{L}\d_-]*$/u : /(?<=^|\s)\/[\p{L}\d_-]*$/u)?.[0];
  }

  function draw() {
    picker.hidden = !matches.length;
    for (const option of options()) {
      option.hidden = !matches.includes(option);
      option.ariaSelected = String(option === matches[chosen]);
    }
    if (!matches[chosen]) return box.removeAttribute("aria-activedescendant");
    box.setAttribute("aria-activedescendant", matches[chosen].id);
    matches[chosen].scrollIntoView({ block: "nearest" });
  }

  function offer(command) {
    const wanted = fold(command ?? "");
    const words = (option) => fold(option.textContent).trim();
    const begins = (option) => words(option).startsWith(wanted);
    matches = options().filter((option) => words(option)[0] === wanted[0] && words(option).includes(wanted.slice(1)));
    // After other words, as in "R$ 120 /hora", a slash may be only a slash. A whole login needs no choosing.
    const isMeant = wanted[0] === "@"
      ? !matches.some((option) => fold(option.dataset.text).trim() === wanted)
      : box.value.slice(0, box.selectionStart).trim() === command;
    best = Math.max(0, matches.findIndex(begins));
    chosen = isMeant ? best : -1;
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
      chosen = chosen < 0 ? best : (chosen + by + matches.length) % matches.length;
      draw();
    } else if (event.key === "Enter" && chosen < 0) return offer(null);
    else if (["Enter", "Tab"].includes(event.key) && typed()) pick(matches[chosen] ?? matches[best]);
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

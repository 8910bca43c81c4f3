// The session page's small comforts.
(() => {
  "use strict";

  // On a phone the tabs and the board scroll sideways, and a redraw leaves them where they were.
  let scrolled = [];
  document.addEventListener("htmx:beforeSwap", () => {
    scrolled = [...document.querySelectorAll("#tabs, #board")].map((each) => [each.id, each.scrollLeft]);
  });
  document.addEventListener("htmx:afterSwap", () => {
    for (const [id, left] of scrolled) document.getElementById(id).scrollTo({ left });
  });

  // The page is hidden until Alpine starts, which is too late for the browser's own scrolling.
  addEventListener("load", () => {
    document.querySelector(".is-chosen #tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
    document.querySelector(":target")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    showQuotation();
  });

  // The minutes scroll inside their box, so that the item stays in view above them.
  function showQuotation() {
    const quotation = document.querySelector(".passage mark");
    if (!quotation) return;
    const [box, line] = [quotation.parentElement, quotation].map((each) => each.getBoundingClientRect());
    quotation.parentElement.scrollTop += line.top - box.top - box.height / 3;
  }
  document.addEventListener("htmx:load", ({ target }) => target.id === "live-source" && showQuotation());

  // An answer can be taller than the chat, and is read from its first sentence.
  document.addEventListener("htmx:load", ({ target }) => {
    if (!target.matches(".message:has(.answer)")) return;
    requestAnimationFrame(() => {
      const log = target.parentElement;
      log.scrollTop += Math.min(target.getBoundingClientRect().top - log.getBoundingClientRect().top - 8, 0);
    });
  });

  // Choosing the sector that was already chosen redraws nothing.
  document.addEventListener("click", ({ target }) => target.closest(".sector button")?.closest("details").removeAttribute("open"));

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-copies]");
    if (!button) return;
    const field = document.getElementById(button.dataset.copies);
    field.select();
    // Plain HTTP has no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy");
    button.textContent = button.dataset.done;
  });
})();

// Moving cards, by pointer or by keyboard, and filtering them.
(() => {
  "use strict";

  const refresh = () => document.getElementById("poller").dispatchEvent(new Event("refresh"));

  // Moves go one at a time, so the server sees them in the order that they were made.
  const waiting = [];

  async function send() {
    const { card, values } = waiting[0];
    const source = document.getElementById("board");
    await htmx.ajax("POST", card.dataset.drop, { source, swap: "none", values }).catch(() => { /* the toast reports it */ });
    waiting.shift();
    if (waiting.length) send();
  }

  // Neighbours are named by id, which means the same under a filter or after someone else's drag.
  function save(card) {
    const values = {
      state: card.parentElement.dataset.state,
      before: card.nextElementSibling?.dataset.card ?? "",
      after: card.previousElementSibling?.dataset.card ?? "",
    };
    // The page no longer shows what its digest says, and a refused move must be drawn back.
    card.closest("[data-region]").dataset.digest = "";
    if (waiting.push({ card, values }) === 1) send();
  }

  window.boardSorting = {
    draggable: ".card",
    handle: ".face",
    filter: null,
    forceFallback: true,
    fallbackOnBody: true,
    fallbackTolerance: 4,
    // A finger scrolls the board unless it rests on a card first.
    delay: 200,
    delayOnTouchOnly: true,
    onEnd({ item, from, to, oldIndex, newIndex }) {
      document.body.classList.remove("sorting");
      if (from !== to || oldIndex !== newIndex) save(item);
    },
  };

  function step(card, key) {
    const lists = [...document.querySelectorAll(".cards")];
    const index = lists.indexOf(card.parentElement);
    const [neighbour, place] = {
      ArrowUp: [card.previousElementSibling, "beforebegin"],
      ArrowDown: [card.nextElementSibling, "afterend"],
      ArrowLeft: [lists[index - 1], "beforeend"],
      ArrowRight: [lists[index + 1], "beforeend"],
    }[key];
    return neighbour?.insertAdjacentElement(place, card);
  }

  document.addEventListener("keydown", (event) => {
    const face = event.target;
    if (!face.matches(".face")) return;
    if (["Enter", " "].includes(event.key)) {
      event.preventDefault();
      face.click();
    }
    if (!event.shiftKey || !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const card = face.closest(".card");
    if (!step(card, event.key)) return;
    face.focus();
    const cards = [...card.parentElement.children];
    document.getElementById("announcer").textContent =
      `${card.closest(".column").ariaLabel}, ${cards.indexOf(card) + 1}/${cards.length}`;
    save(card);
  });

  // One card is open at a time, and a second click closes it. Its draft is kept.
  document.addEventListener("htmx:confirm", (event) => {
    if (!event.target.matches(".face")) return;
    const open = document.querySelector(".card-editor");
    if (event.target.parentElement.contains(open)) event.preventDefault();
    open?.remove();
  });

  function filter(event) {
    const form = event.target.closest(".filters");
    if (!form) return;
    if (event.type === "submit") event.preventDefault();
    const given = [...new FormData(form)].filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(given)}`);
    document.querySelector(".card-editor")?.remove();
    refresh();
  }
  document.addEventListener("input", filter);
  document.addEventListener("submit", filter);
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "poller") detail.path = location.pathname + location.search;
  });
})();

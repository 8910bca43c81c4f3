// The bot's editor. Requests go one at a time, each naming the draft as this page last saw it.
// Typing saves the open card and redraws what is around it; any other action redraws the cards.
(() => {
  "use strict";

  const TYPING_MS = 500;
  const RETRY_MS = 3000;
  const $ = (selector) => document.querySelector(selector);
  const all = (selector) => document.querySelectorAll(selector);
  let editor;
  let queue = Promise.resolve();
  let unsaved = null;
  let typing;
  let isBusy = false;
  let shownFlow;
  let shownStep;

  // Resolves to the status, which is 0 with no answer. The toast reports a failure.
  function send(verb, url, values) {
    const { seen, flow } = $("#state").dataset;
    const body = values instanceof FormData ? values : new FormData();
    const more = values instanceof FormData ? {} : values;
    for (const [name, value] of Object.entries({ seen, flow, ...more })) {
      if (!body.has(name)) body.set(name, value);
    }
    const source = $("#requests");
    let status = 0;
    source.addEventListener("htmx:afterRequest", ({ detail }) => (status = detail.xhr.status), { once: true });
    return htmx.ajax(verb, url, { source, values: body, swap: "none" }).then(() => status, () => 0);
  }

  const inTurn = (work) => (queue = queue.then(work));

  // Resolves to whether all that was typed is stored.
  function save() {
    clearTimeout(typing);
    return inTurn(async () => {
      const form = unsaved;
      if (!form) return true;
      unsaved = null;
      editor.dataset.state = "saving";
      const status = await send("POST", form.getAttribute("action"), new FormData(form));
      const worked = status === 200;
      if (!worked) unsaved ??= form;
      if (!status || status >= 500) saveAfter(RETRY_MS);
      editor.dataset.state = !worked ? "unsaved" : unsaved ? "saving" : "saved";
      return worked;
    });
  }

  function saveAfter(milliseconds) {
    clearTimeout(typing);
    typing = setTimeout(save, milliseconds);
  }

  // A place means something only on the cards that it was read from, so a click that comes while
  // they are being redrawn is dropped.
  async function act(url, values, control, verb = "POST") {
    if (isBusy) return;
    editor.ariaBusy = isBusy = true;
    control?.classList.add("working");
    // What is typed now would go into a form that is about to be replaced.
    const form = $("form[data-saves]");
    if (form) form.inert = true;
    const worked = (await save()) && (await inTurn(() => send(verb, url, values))) === 200;
    if (form) form.inert = false;
    control?.classList.remove("working");
    editor.ariaBusy = isBusy = false;
    if (worked) settle();
    return worked;
  }

  function settle() {
    for (const menu of all(".menu[open]")) menu.open = false;
    const { focus, flow, address } = $("#state").dataset;
    history.replaceState(null, "", address + location.hash);
    if (flow !== shownFlow) {
      $("#cards").scrollTop = 0;
      centre();
      // The button that led here is gone.
      if (shownFlow !== undefined) $(".head")?.focus();
    }
    shownFlow = flow;
    const card = focus && document.getElementById(`card-${focus}`);
    if (!card) return;
    if (editor.dataset.pane !== "steps" && !card.offsetParent) show("steps");
    (card.querySelector("[data-saves] :is(input, textarea, select):not([type=hidden])") ?? card.querySelector(".head")).focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }

  function show(pane) {
    editor.dataset.pane = pane;
    if (pane !== "steps") editor.dataset.side = pane;
    history.replaceState(null, "", `#${pane}`);
    if (pane === "diagram") centre();
  }

  function markCurrent() {
    const { current } = $("[data-current]").dataset;
    for (const each of all("[data-marks]")) {
      const isCurrent = each.dataset.marks.split(" ").some((mark) => mark && current.split(" ").includes(mark));
      each.classList.toggle("is-current", isCurrent);
    }
    if (current !== shownStep) $(".box.is-current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    shownStep = current;
  }

  // A diagram that is wider than its pane starts from the middle.
  function centre() {
    const pane = $("#drawing");
    pane.scrollTo((pane.scrollWidth - pane.clientWidth) / 2, 0);
  }

  // What was added in another tab joins the open card's lists, and nothing typed is touched.
  async function refreshLists() {
    const form = $("form[data-saves]:has([data-list])");
    if (!form || document.hidden) return;
    const { flow, open } = $("#state").dataset;
    const answer = await fetch(`${editor.dataset.cards}?${new URLSearchParams({ flow, open })}`).catch(() => null);
    if (!answer?.ok) return;
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
    for (const list of form.querySelectorAll("[data-list]")) {
      const known = new Set([...list.querySelectorAll("option, input")].map((each) => each.value));
      for (const each of fresh.querySelectorAll(`[data-list="${list.dataset.list}"] :is(option, input)`)) {
        if (known.has(each.value)) continue;
        if (each.matches("option")) list.querySelector("select").add(new Option(each.text, each.value));
        else list.querySelector(".boxes").append(each.closest("label"));
      }
    }
  }

  function typed({ target }) {
    const form = target.closest("form[data-saves]");
    if (!form) return;
    unsaved = form;
    editor.dataset.state = "saving";
    saveAfter(TYPING_MS);
  }

  function clicked(event) {
    const control = event.target.closest("[data-does], [data-shows], [data-inserts], button[data-pane], [data-opens], [data-closes], a[href]");
    if (!control) return;
    const { does, shows, marks, confirms, inserts, pane, opens, closes, ...values } = control.dataset;
    if (does) {
      // The first click of a double click can put another step under the pointer.
      if (event.detail < 2 && (!confirms || confirm(confirms))) act(does, values, control);
    } else if (shows !== undefined) {
      act(editor.dataset.cards, { ...values, [control.ariaExpanded === "true" ? "focus" : "open"]: shows }, control, "GET");
    } else if (inserts) {
      const text = control.closest(".field").querySelector("[data-fills]");
      text.setRangeText(inserts, text.selectionStart, text.selectionEnd, "end");
      text.focus();
      text.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (pane) {
      show(pane);
    } else if (opens) {
      const dialog = document.getElementById(opens);
      for (const [name, value] of Object.entries(values)) dialog.querySelector(`[name=${name}]`).value = value;
      dialog.showModal();
    } else if (closes !== undefined) {
      control.closest("dialog").close();
    } else if (editor.dataset.state === "saving" && !control.target && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      save().then((worked) => worked && location.assign(control.getAttribute("href")));
    }
  }

  async function submitted(event) {
    const form = event.target;
    if (!form.matches("[data-saves], [data-acts]")) return;
    event.preventDefault();
    if (form.matches("[data-saves]")) return save();
    const dialog = form.closest("dialog");
    const alert = dialog?.querySelector("[role=alert]");
    if (alert) alert.textContent = "";
    const values = new FormData(form, event.submitter);
    if (await act(event.submitter?.getAttribute("formaction") ?? form.getAttribute("action"), values, event.submitter)) {
      if (!dialog) return;
      dialog.close();
      form.reset();
      settle();
    } else if (alert && !isBusy) {
      // A dialog covers the toast, which is filled in just after the request ends.
      setTimeout(() => {
        alert.textContent = $("#toast p").textContent;
        $("#toast").hidden = true;
      });
    }
  }

  function pressed(event) {
    const way = { ArrowUp: "up", ArrowDown: "down" }[event.key];
    if (way && event.altKey && event.target.matches(".head")) {
      event.preventDefault();
      event.target.closest(".card").querySelector(`.${way}:enabled`)?.click();
    }
  }

  function watchDragging() {
    let dragged = null;
    const gapAt = ({ target }) => {
      const gap = dragged && target.closest?.("[data-gap]");
      return gap && !gap.dataset.gap.startsWith(`${dragged}.`) ? gap : null;
    };
    editor.addEventListener("dragstart", (event) => {
      dragged = event.target.dataset?.drags;
      if (!dragged) return;
      event.dataTransfer.setData("application/x-place", dragged);
      // Chromium gives a drag up if the page changes in the event that starts it.
      setTimeout(() => editor.classList.toggle("is-dragging", Boolean(dragged)));
    });
    editor.addEventListener("dragover", (event) => {
      const gap = gapAt(event);
      for (const each of all("[data-gap]")) each.classList.toggle("is-over", each === gap);
      if (gap) event.preventDefault();
    });
    editor.addEventListener("drop", (event) => {
      const gap = gapAt(event);
      if (!gap) return;
      event.preventDefault();
      act(editor.dataset.moves, { place: dragged, to: gap.dataset.gap });
    });
    editor.addEventListener("dragend", () => {
      dragged = null;
      editor.classList.remove("is-dragging");
    });
  }

  document.addEventListener("DOMContentLoaded", () => {
    editor = $("#editor");
    editor.addEventListener("input", typed);
    // Unfold listens on every file input, and fails on one that is not its own widget.
    editor.addEventListener("change", (event) => event.target.matches("dialog [type=file]") && event.stopPropagation(), { capture: true });
    editor.addEventListener("click", clicked);
    editor.addEventListener("submit", submitted);
    editor.addEventListener("keydown", pressed);
    editor.addEventListener("focusin", ({ target }) => {
      // Its values then stay on show, or the fields below would move away from under a click.
      if (target.matches("[data-fills]")) target.closest(".field").classList.add("is-writing");
    });
    watchDragging();

    // The playground answers from the stored draft, so a message waits for what was just typed.
    editor.addEventListener("htmx:confirm", (event) => {
      if (!event.target.matches(".composer, #restart") || editor.dataset.state !== "saving") return;
      event.preventDefault();
      save().then(() => event.detail.issueRequest());
    });
    document.addEventListener("htmx:afterSettle", markCurrent);
    document.addEventListener("visibilitychange", () => (document.hidden ? save() : refreshLists()));
    addEventListener("focus", refreshLists);
    addEventListener("beforeunload", (event) => {
      if (editor.dataset.state === "saved") return;
      save();
      event.preventDefault();
    });
    markCurrent();
    settle();
    if (["#diagram", "#playground"].includes(location.hash)) show(location.hash.slice(1));
  });
})();

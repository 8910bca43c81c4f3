// The inbox's shortcuts, dialogs, unread count and sound.
(() => {
  "use strict";

  const inbox = document.querySelector(".inbox");
  const toast = document.getElementById("toast");
  const box = inbox.querySelector(".composer textarea");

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
      if (!inbox.contains(document.activeElement)) box?.focus();
    });
    dialog.addEventListener("htmx:afterRequest", ({ detail }) => {
      if (!detail.successful) return;
      detail.elt.reset();
      dialog.close();
    });
  }

  // Shortcuts

  function step(by) {
    const rows = [...inbox.querySelectorAll("#queue-rows a")];
    const at = rows.findIndex((row) => row.hasAttribute("aria-current"));
    (at < 0 ? rows[0] : rows[at + by])?.click();
  }

  function write(mode) {
    inbox.querySelector(`[name=mode][value=${mode}]`)?.click();
    box?.focus();
  }

  function press(control) {
    if (control.matches("button")) return control.click();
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

  // Unread marks

  const RETRY_MS = 5000;

  async function markRead(seen) {
    const body = new URLSearchParams({ seen, csrfmiddlewaretoken: toast.dataset.csrfToken });
    // No toast: the poll reports a server that is down.
    const answer = await fetch(inbox.dataset.readUrl, { method: "POST", body, keepalive: true }).catch(() => null);
    if (!answer || answer.status >= 500) setTimeout(markRead, RETRY_MS, seen);
    else document.getElementById("poller").dispatchEvent(new Event("refresh"));
  }

  if (inbox.dataset.readUrl) document.addEventListener("transcript:seen", ({ detail }) => markRead(detail.id));

  const sound = document.getElementById("sound");
  const isLoud = () => sound.ariaPressed === "true";
  let audio;

  function chime() {
    audio ??= new AudioContext();
    audio.resume();
    const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
    tone.frequency.setValueAtTime(660, now);
    tone.frequency.setValueAtTime(880, now + 0.12);
    volume.gain.setValueAtTime(0.15, now);
    volume.gain.exponentialRampToValueAtTime(0.001, now + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(now + 0.5);
  }

  // Storage can be turned off. The choice then lasts as long as the page.
  try { sound.ariaPressed = localStorage.getItem("inbox:sound") ?? "false"; } catch { /* see above */ }
  sound.addEventListener("click", () => {
    sound.ariaPressed = String(!isLoud());
    try { localStorage.setItem("inbox:sound", sound.ariaPressed); } catch { /* see above */ }
    if (isLoud()) chime();
  });

  const title = document.title;
  let newest = Number(document.getElementById("kinds").dataset.newest);

  function announce() {
    const news = document.getElementById("kinds").dataset;
    document.title = Number(news.unread) ? `(${news.unread}) ${title}` : title;
    if (Number(news.newest) > newest && isLoud()) chime();
    newest = Math.max(newest, Number(news.newest));
  }

  document.addEventListener("htmx:afterSwap", announce);
  announce();
  inbox.querySelector("#queue-rows [aria-current]")?.scrollIntoView({ block: "nearest" });
})();

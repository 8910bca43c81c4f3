// What the agent has read, and how the rest is announced: in the tab's title, by a sound, and by
// the browser's notifications.
(() => {
  "use strict";

  const RETRY_MS = 5000;
  const READING_MS = 1000;
  const { readUrl } = document.querySelector(".inbox").dataset;
  const bell = () => document.getElementById("bell").dataset;

  // Storage can be turned off. A choice then lasts as long as the page.
  const chosen = {};
  function isOn(name) {
    try { return localStorage.getItem(`inbox:${name}`) === "true"; } catch { return Boolean(chosen[name]); }
  }
  function turn(name, on) {
    chosen[name] = on;
    try { localStorage.setItem(`inbox:${name}`, on); } catch { /* see above */ }
  }

  // Reading

  async function markRead(marks) {
    const body = new URLSearchParams({ ...marks, csrfmiddlewaretoken: document.getElementById("toast").dataset.csrfToken });
    // No toast: the poll reports a server that is down.
    const answer = await fetch(readUrl, { method: "POST", body, keepalive: true }).catch(() => null);
    if (!answer || answer.status >= 500) setTimeout(markRead, RETRY_MS, marks);
    else document.getElementById("poller").dispatchEvent(new Event("refresh"));
  }

  let dismissed = 0;
  function dismissAlerts() {
    const alert = Number(bell().alert);
    if (!readUrl || document.hidden || alert <= dismissed) return;
    dismissed = alert;
    setTimeout(markRead, READING_MS, { alert });
  }

  if (readUrl) document.addEventListener("transcript:seen", ({ detail }) => markRead({ seen: detail.id }));
  document.addEventListener("visibilitychange", dismissAlerts);

  // Sound

  const sound = document.getElementById("sound");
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

  sound.ariaPressed = String(isOn("sound"));
  sound.addEventListener("click", () => {
    const on = sound.ariaPressed !== "true";
    sound.ariaPressed = String(on);
    turn("sound", on);
    if (on) chime();
  });

  // Notifications

  const notifies = () => isOn("notify") && window.Notification?.permission === "granted";

  function notify({ title, why, text, url }) {
    if (url === location.pathname && document.hasFocus()) return;
    try {
      // With the tag, several tabs show one, and a chat's newer news replaces its older.
      new Notification(title, { body: `${why}\n${text}`.trim(), tag: url, renotify: true }).onclick = () => {
        window.focus();
        if (url !== location.pathname) location.assign(url);
      };
    } catch { /* Android's browsers show them only from a service worker. */ }
  }

  const toggle = document.getElementById("notify");
  if (toggle) toggle.checked = notifies();
  toggle?.addEventListener("change", async () => {
    const wanted = toggle.checked;
    turn("notify", wanted);
    if (wanted) await window.Notification?.requestPermission();
    toggle.checked = notifies();
    document.getElementById("notify-refused").hidden = toggle.checked === wanted;
  });

  // Announcing

  const title = document.title;
  const newest = {};

  // What has come since the last look.
  function takeNews() {
    const all = [...document.querySelectorAll("template[data-news]")].map((each) => each.dataset);
    const fresh = all.filter(({ news, number }) => Number(number) > (newest[news] ?? 0));
    for (const { news, number } of fresh) newest[news] = Math.max(newest[news] ?? 0, Number(number));
    return fresh;
  }

  function announce() {
    const fresh = takeNews();
    document.title = Number(bell().unread) ? `(${bell().unread}) ${title}` : title;
    if (fresh.length && sound.ariaPressed === "true") chime();
    if (notifies()) fresh.forEach(notify);
    dismissAlerts();
  }

  takeNews();
  announce();
  document.addEventListener("htmx:afterSwap", announce);
})();

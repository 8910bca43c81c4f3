// The launcher and the panel, in a shadow root that the site's styles do not reach.

import { Composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { button, element, icon, iconButton } from "./elements.js";
import { Server, kept } from "./server.js";
import { Transcript, speaker } from "./transcript.js";

// As in widget.css.
const SMALL = matchMedia("(max-width: 520px), (max-height: 480px)");
const TOUCH = matchMedia("(pointer: coarse)");
const started = new Set();

export async function start(base, isWholePage) {
  if (started.has(base.href)) return;
  started.add(base.href);
  const server = new Server(base);
  const look = await server.json("look/").catch(() => {
    console.warn(`Balcão: the chat at ${base} is off, out of reach, or does not allow ${location.origin}.`);
  });
  if (!look) return;
  if (document.readyState === "loading") await new Promise((ready) => addEventListener("DOMContentLoaded", ready));
  const host = element("balcao-chat", { lang: "pt-BR" });
  const root = host.attachShadow({ mode: "open" });
  await new Promise((onload) => {
    root.append(element("link", { rel: "stylesheet", href: new URL("widget.css", import.meta.url), onload }));
    (isWholePage ? document.querySelector("main") : document.body).append(host);
  });
  // The site's own shortcuts must not fire while a visitor types.
  for (const name of ["keydown", "keyup", "keypress"]) host.addEventListener(name, (event) => event.stopPropagation());
  new Widget(server, look, isWholePage).mount(root);
}

// Black or white, whichever reads better on the colour, by WCAG's luminance.
function inkOn(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((part) => ((parseInt(part, 16) / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}

class Widget {
  constructor(server, look, isWholePage) {
    this.isWholePage = isWholePage;
    this.wasOpen = kept("sessionStorage", `balcao:${server.base.pathname}open`);
    this.conversation = new Conversation(server, (news) => this.draw(news));
    this.transcript = new Transcript(this.conversation, look.greeting, () => this.focus());
    this.composer = new Composer(this.conversation, look, () => this.transcript.toEnd());
    this.badge = element("span", { class: "badge", "aria-hidden": "true" });
    this.launcher = button("launcher", () => (this.panel.open ? this.close() : this.open()), icon("chat"), icon("close"), this.badge);
    this.offline = element("p", { class: "offline", role: "status" });
    // A modal panel silences all that is outside it, and a closed one all that is inside.
    this.voices = [0, 1].map(() => element("div", { class: "spoken", "aria-live": "polite" }));
    this.leaver = iconButton("leave", "Encerrar a conversa", () => this.askToLeave(true));
    this.leaving = element(
      "div",
      { class: "leaving", role: "group", "aria-labelledby": "leaving", hidden: "" },
      element("p", { id: "leaving" }, "Encerrar? A conversa some deste navegador, e as respostas deixam de chegar aqui."),
      button("option", () => this.askToLeave(false), "Continuar conversando"),
      button("option", () => this.leave(), "Encerrar"),
    );
    const heading = element(
      "div",
      { class: "heading" },
      element("span", { class: "avatar" }, icon("chat")),
      element(isWholePage ? "h1" : "h2", { id: "title" }, look.title),
      this.leaver,
      !isWholePage && iconButton("close", "Fechar o chat", () => this.close()),
    );
    const parts = [heading, this.leaving, this.offline, this.transcript.root, this.composer.root, this.voices[0]];
    this.panel = element(isWholePage ? "section" : "dialog", { class: "panel", "aria-labelledby": "title" }, ...parts);
    this.root = element("div", { class: isWholePage ? "chat whole" : "chat" }, !isWholePage && this.launcher, this.panel, this.voices[1]);
    this.root.style.setProperty("--brand", look.colour);
    this.root.style.setProperty("--on-brand", inkOn(look.colour));
    this.title = document.title;
  }

  get isOpen() {
    return this.isWholePage || this.panel.open;
  }

  mount(root) {
    root.append(this.root);
    this.panel.addEventListener("dragover", (event) => event.preventDefault());
    this.panel.addEventListener("drop", (event) => {
      if (event.dataTransfer.files.length) event.preventDefault();
      this.composer.sendFiles(event.dataTransfer.files);
    });
    document.addEventListener("visibilitychange", () => this.follow());
    // A phone's keyboard covers the page without making it shorter.
    for (const name of ["resize", "scroll"]) visualViewport.addEventListener(name, () => this.fit());
    if (this.isWholePage) {
      this.focus();
    } else {
      this.panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
      this.panel.addEventListener("close", () => this.follow());
      // It stays open from page to page, without taking the focus from the new one.
      this.panel.open = Boolean(this.wasOpen.get()) && !SMALL.matches;
    }
    this.follow();
  }

  open() {
    if (SMALL.matches) this.panel.showModal();
    else this.panel.show();
    this.follow();
    this.transcript.toEnd();
    this.focus();
  }

  close() {
    this.panel.close();
    this.follow();
    this.launcher.focus();
  }

  // On a touch screen, focusing the box would raise the keyboard over the options.
  focus() {
    (TOUCH.matches ? this.transcript.root : this.composer.box).focus({ preventScroll: true });
  }

  follow() {
    this.wasOpen.set(this.panel.open || null);
    this.conversation.show(this.isOpen && !document.hidden);
    this.draw([]);
  }

  fit() {
    const { height, offsetTop, scale } = visualViewport;
    this.root.style.setProperty("--height", scale === 1 ? `${height}px` : "");
    this.root.style.setProperty("--top", scale === 1 ? `${offsetTop}px` : "");
  }

  askToLeave(isAsking) {
    this.leaving.hidden = !isAsking;
    if (isAsking) this.leaving.querySelector("button").focus();
    else this.focus();
  }

  async leave() {
    try {
      await this.conversation.leave();
    } catch (failure) {
      this.composer.problem.textContent = `A conversa não foi encerrada. ${failure.message}`;
    }
    this.askToLeave(false);
  }

  draw(news) {
    const { unread, failedPolls, isOff, lines, isShown } = this.conversation;
    const count = isShown ? 0 : unread;
    const waiting = count ? `, ${count} ${count > 1 ? "mensagens novas" : "mensagem nova"}` : "";
    this.transcript.draw();
    this.badge.textContent = count > 9 ? "9+" : count || "";
    this.launcher.setAttribute("aria-label", this.isOpen ? "Minimizar o chat" : `Abrir o chat${waiting}`);
    this.launcher.setAttribute("aria-expanded", this.isOpen);
    this.leaver.hidden = !lines.size;
    const cause = isOff ? "Este chat não está disponível agora." : "Sem conexão com o atendimento. Tentando de novo…";
    const trouble = failedPolls > 1 ? cause : "";
    if (this.offline.textContent !== trouble) this.offline.textContent = trouble;
    if (this.isWholePage) document.title = count ? `(${count}) ${this.title}` : this.title;
    if (news.length) this.announce(news);
  }

  announce(news) {
    const voice = this.voices[this.isOpen ? 0 : 1];
    const told = news.map((line) => {
      const more = [...line.files.map((file) => file.name), ...line.options.map((option) => `${option.id}, ${option.label}`)];
      return `${speaker(line)}: ${[line.text.replaceAll("*", ""), ...more].join(". ")}`;
    });
    const said = element("p", {}, this.isOpen ? told.join("\n") : "Nova mensagem no chat.");
    voice.replaceChildren(said);
    setTimeout(() => said.remove(), 1000);
  }
}

// The conversation's lines, drawn.

import { arrange, button, element, formatted, icon } from "./elements.js";

const SPEAKERS = { visitor: "Você", bot: "Assistente virtual", agent: "Atendente" };
const NEAR_THE_END_PX = 80;
const TIME = new Intl.DateTimeFormat("pt-BR", { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat("pt-BR", { dateStyle: "long" });

export const speaker = (line) => line.name || SPEAKERS[line.author];

function size(bytes) {
  if (bytes < 1024 * 1024) return `${Math.ceil(bytes / 1024)} KB`;
  return `${(bytes / 1024 / 1024).toLocaleString("pt-BR", { maximumFractionDigits: 1 })} MB`;
}

export class Transcript {
  #drawn = new Map();
  #staysAtEnd = true;

  // `acted` is called when a button that had the focus is about to go.
  constructor(conversation, greeting, acted) {
    this.conversation = conversation;
    this.acted = acted;
    this.greeting = element("div", { class: "line from-bot" }, element("div", { class: "bubble" }, formatted(greeting)));
    this.opener = element("div", { class: "options" }, button("option", () => this.#send({ text: "Olá" }), "Começar a conversa"));
    this.earlier = button("link earlier", () => this.#loadEarlier(), "Ver mensagens anteriores");
    this.dots = element("div", { class: "dots", "aria-hidden": "true" }, element("i"), element("i"), element("i"));
    this.list = element("div", { class: "lines" });
    // The widget announces what is new. Left live, this would also read out the history.
    const log = { class: "transcript", role: "log", "aria-live": "off", "aria-label": "Mensagens", tabindex: 0 };
    this.root = element("div", { ...log, onscroll: () => this.#noteScroll() }, this.list);
    const resized = new ResizeObserver(() => this.#staysAtEnd && this.toEnd());
    for (const each of [this.root, this.list]) resized.observe(each);
  }

  toEnd() {
    this.#staysAtEnd = true;
    // A long answer is read from its start.
    const last = this.list.lastElementChild;
    const start = last?.matches(".from-bot, .from-agent") ? last.offsetTop - 12 : Infinity;
    this.root.scrollTop = Math.max(this.root.scrollTop, Math.min(this.root.scrollHeight, start));
    this.restingAt = this.root.scrollTop;
  }

  draw() {
    const { ordered, unsent, hasEarlier, isLoading, botIsAnswering } = this.conversation;
    const before = this.#drawn;
    this.#drawn = new Map();
    const once = (key, make) => this.#drawn.set(key, before.get(key) ?? make()).get(key);
    const answered = ordered.findLast((line) => line.author === "visitor")?.position ?? 0;
    const isSending = unsent.some((draft) => !draft.failure);
    const parts = [hasEarlier ? this.earlier : this.greeting];
    if (!ordered.length && !unsent.length && !isLoading) parts.push(this.opener);
    let day = DAY.format(new Date());
    for (const line of ordered) {
      const own = DAY.format(new Date(line.created_at));
      if (own !== day) parts.push(once(`day ${line.position}`, () => this.#day(own)));
      day = own;
      const drawn = once(`${line.position} ${line.created_at}`, () => this.#line(line));
      for (const option of drawn.querySelectorAll(".option")) option.disabled = isSending || line.position < answered;
      parts.push(drawn);
    }
    for (const draft of unsent) parts.push(once(`${draft.id} ${draft.failure}`, () => this.#draft(draft)));
    if (botIsAnswering) parts.push(this.dots);
    arrange(this.list, parts);
  }

  #noteScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.root;
    this.#staysAtEnd = scrollTop >= this.restingAt - 1 || scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
  }

  #send(draft) {
    this.acted();
    this.conversation.send(draft);
    this.toEnd();
  }

  async #loadEarlier() {
    const fromEnd = this.root.scrollHeight - this.root.scrollTop;
    this.#staysAtEnd = false;
    try {
      await this.conversation.loadEarlier();
      this.earlier.textContent = "Ver mensagens anteriores";
      this.root.focus();
      this.root.scrollTop = this.root.scrollHeight - fromEnd;
    } catch {
      this.earlier.textContent = "Não foi possível carregar. Tentar de novo";
    }
  }

  #day(day) {
    return element("p", { class: "day" }, day === DAY.format(new Date()) ? "Hoje" : day);
  }

  #line(line) {
    const time = element("time", { datetime: line.created_at }, TIME.format(new Date(line.created_at)));
    const options = line.options.map(({ id, label }) =>
      button(
        "option",
        () => this.#send({ text: id, label, answers: line.position }),
        /^\d+$/.test(id) && element("span", { class: "number", "aria-hidden": "true" }, id),
        element("span", {}, label),
      ),
    );
    return element(
      "div",
      { class: `line from-${line.author}` },
      element("p", { class: "byline" }, element("span", {}, speaker(line)), " ", time),
      element(
        "div",
        { class: "bubble" },
        line.quote && element("blockquote", {}, line.quote),
        ...line.files.map((file) => this.#file(file)),
        line.html && formatted(line.html),
      ),
      options.length && element("div", { class: "options", role: "group", "aria-label": "Opções" }, ...options),
    );
  }

  #draft(draft) {
    const { failure } = draft;
    const discard = () => (this.acted(), this.conversation.discard(draft));
    const state = failure
      ? element(
          "p",
          { class: "failure" },
          element("span", { role: "alert" }, `Não enviada. ${failure.message}`),
          failure.mayPass && button("link", () => this.#send(draft), "Tentar de novo"),
          button("link", discard, "Descartar"),
        )
      : element("p", { class: "byline" }, "Enviando…");
    const text = element("p", { class: "text" }, draft.file?.name ?? draft.label ?? draft.text);
    return element("div", { class: "line from-visitor unsent" }, element("div", { class: "bubble" }, text), state);
  }

  // A file is fetched with the token and shown from memory, so no address of it can leak.
  #file(file) {
    const note = element("small", {}, size(file.size));
    let address;
    const fetched = async () =>
      (address ??= URL.createObjectURL(new Blob([await this.conversation.server.file(file.id)], { type: file.content_type })));
    const download = async () => {
      note.textContent = "Baixando…";
      try {
        element("a", { href: await fetched(), download: file.name }).click();
        note.textContent = size(file.size);
      } catch {
        note.textContent = "Não foi possível baixar. Tente de novo.";
      }
    };
    const box = element("div", { class: "attachment" }, button("file", download, icon("file"), element("span", {}, file.name, " ", note)));
    const tag = { image: "img", audio: "audio" }[file.content_type.split("/")[0]];
    if (tag) {
      const own = tag === "img" ? { alt: file.name } : { controls: "", "aria-label": file.name };
      const preview = (src) => box.prepend(element(tag, { ...own, src, onerror: ({ target }) => target.remove() }));
      const watcher = new IntersectionObserver((entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        // Its button still offers it.
        fetched().then(preview, () => {});
      });
      watcher.observe(box);
    }
    return box;
  }
}

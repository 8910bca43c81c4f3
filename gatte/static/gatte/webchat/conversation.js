// What has been said, what is still to be sent, and when to ask for news. It draws nothing.

import { Failure, kept } from "./server.js";

// Milliseconds between polls, by the time since the last message or the chat's opening.
const PACE = [
  { within: 60_000, shown: 2000, hidden: 4000 },
  { within: 600_000, shown: 4000, hidden: 10_000 },
  { within: 3_600_000, shown: 8000, hidden: 20_000 },
  { within: Infinity, shown: 15_000, hidden: 60_000 },
];
const WHILE_THE_BOT_ANSWERS_MS = 400;
const BOT_ANSWERS_WITHIN_MS = 20_000;
const LONGEST_BACKOFF_MS = 30_000;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Conversation {
  // By position.
  lines = new Map();
  // Each is {id, text, label, answers, file, failure}, and keeps its id on every try.
  unsent = [];
  read = 0;
  failedPolls = 0;
  // Whether the last of them found the chat switched off.
  isOff = false;
  isShown = false;

  #token = null;
  #cursor = null;
  #told = "";
  #activeAt = 0;
  #askedAt = 0;
  #timer;
  #polls = Promise.resolve();
  #sends = Promise.resolve();

  // `changed` is given the lines that have just come from the other side.
  constructor(server, changed) {
    this.server = server;
    this.changed = changed;
    this.saved = kept("sessionStorage", `balcao:${server.base.pathname}unsent`);
    this.unsent = (this.saved.get() ?? []).map((draft) => ({ ...draft, failure: new Failure(0) }));
    addEventListener("online", () => this.poll());
    addEventListener("storage", ({ key }) => key === server.token.key && this.poll());
  }

  get ordered() {
    return [...this.lines.values()].sort((a, b) => a.position - b.position);
  }

  get unread() {
    return this.ordered.filter((line) => line.author !== "visitor" && line.position > this.read).length;
  }

  get hasEarlier() {
    return this.#cursor !== null && this.lines.size > 0 && !this.lines.has(1);
  }

  get isLoading() {
    return this.#cursor === null && this.server.token.get() !== null;
  }

  get botIsAnswering() {
    return Date.now() - this.#askedAt < BOT_ANSWERS_WITHIN_MS;
  }

  show(isShown) {
    this.isShown = isShown;
    if (isShown) this.#activeAt = Date.now();
    this.poll();
  }

  send(draft) {
    draft.id ??= newId();
    draft.failure = null;
    if (!this.unsent.includes(draft)) this.unsent.push(draft);
    this.#save();
    this.#sends = this.#sends.then(() => this.#post(draft));
  }

  refuse(draft, detail) {
    this.unsent.push({ ...draft, id: newId(), failure: new Failure(400, detail) });
    this.#save();
  }

  discard(draft) {
    this.unsent = this.unsent.filter((each) => each !== draft);
    this.#save();
  }

  async loadEarlier() {
    const page = await this.server.json(`messages/?before=${this.ordered[0].position}`);
    this.#take(page.results);
  }

  async leave() {
    await this.server.json("leave/", {}).catch((failure) => {
      if (failure.status !== 401) throw failure;
    });
    this.server.token.set(null);
    this.unsent = [];
    this.#follow();
    this.#save();
  }

  poll() {
    this.#polls = this.#polls.then(async () => {
      clearTimeout(this.#timer);
      try {
        await this.#fetchNews();
        this.failedPolls = 0;
      } catch (failure) {
        this.isOff = failure.status === 404;
        if (failure.status !== 401) this.failedPolls += 1;
      }
      // Someone who has never written costs the server nothing.
      if (this.#follow()) this.#timer = setTimeout(() => this.poll(), this.#delay);
      this.changed([]);
    });
  }

  get #delay() {
    if (this.failedPolls) return Math.min(1000 * 2 ** (this.failedPolls - 1), LONGEST_BACKOFF_MS);
    if (this.botIsAnswering) return WHILE_THE_BOT_ANSWERS_MS;
    const pace = PACE.find(({ within }) => Date.now() - this.#activeAt < within);
    return (this.isShown ? pace.shown : pace.hidden) * (0.9 + Math.random() / 5);
  }

  // The token changes when the chat is ended, erased, or begun in another tab.
  #follow() {
    const token = this.server.token.get();
    if (token !== this.#token) {
      this.#token = token;
      this.#forget();
    }
    return token;
  }

  #forget() {
    this.lines = new Map();
    this.#cursor = null;
    this.read = this.#askedAt = this.failedPolls = 0;
    this.#told = "";
  }

  async #fetchNews() {
    const token = this.#follow();
    if (!token) return;
    const isFirst = this.#cursor === null;
    const page = await this.server.json(isFirst ? "messages/" : `messages/?after=${this.#cursor}`);
    if (token !== this.#follow()) return;
    if (page && page.latest < this.#cursor) {
      // The server was restored from a backup.
      this.#forget();
      return this.#fetchNews();
    }
    if (page) {
      const last = page.results.at(-1);
      const news = page.results.filter((line) => line.author !== "visitor" && line.position > page.read);
      this.#cursor = last?.position ?? page.latest;
      this.read = Math.max(this.read, page.read);
      if (last) this.#activeAt = Math.max(this.#activeAt, isFirst ? Date.parse(last.created_at) : Date.now());
      if (last && last.author !== "visitor") this.#askedAt = 0;
      if (isFirst && page.read === this.#cursor) this.#told = `${page.read} ${page.read}`;
      this.#take(page.results, news);
      if (this.#cursor < page.latest) return this.#fetchNews();
    }
    await this.#acknowledge();
  }

  async #acknowledge() {
    if (this.isShown) this.read = this.#cursor;
    const telling = `${this.#cursor} ${this.read}`;
    if (telling === this.#told) return;
    await this.server.json("receipts/", { delivered: this.#cursor, read: this.read });
    this.#told = telling;
  }

  #take(lines, news = []) {
    for (const line of lines) this.lines.set(line.position, line);
    // A send whose answer was lost shows up here, and was not a failure after all.
    this.unsent = this.unsent.filter((draft) => !lines.some((line) => line.id === draft.id));
    this.#save(news);
  }

  async #post(draft) {
    try {
      const line = await this.#deliver(draft).catch((failure) =>
        failure.status === 401 ? this.#deliver({ ...draft, ...asTyped(draft) }) : Promise.reject(failure),
      );
      const isAnswered = this.ordered.at(-1)?.position > line.position;
      this.#activeAt = Date.now();
      this.#askedAt = line.bot_answers && !isAnswered ? Date.now() : 0;
      this.#take([line]);
    } catch (failure) {
      draft.failure = failure;
      this.#save();
    }
    this.poll();
  }

  async #deliver({ id, text, answers, file }) {
    if (!this.server.token.get()) {
      const { token } = await this.server.json("visitors/", {});
      this.server.token.set(this.server.token.get() ?? token);
    }
    this.#follow();
    if (!file) return this.server.json("messages/", { id, text, answers });
    const form = new FormData();
    form.set("id", id);
    form.set("file", file);
    return this.server.json("messages/", form);
  }

  #save(news = []) {
    const texts = this.unsent.filter((draft) => !draft.file);
    this.saved.set(texts.length ? texts.map(({ failure, ...draft }) => draft) : null);
    this.changed(news);
  }
}

// A tap on a conversation that is gone means what its button said.
const asTyped = (draft) => ({ text: draft.label ?? draft.text, answers: undefined });

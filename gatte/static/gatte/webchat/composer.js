// Where a visitor types, and picks, pastes or drops files.

import { element, iconButton } from "./elements.js";

export class Composer {
  constructor(conversation, look, sent) {
    this.conversation = conversation;
    this.look = look;
    this.sent = sent;
    this.box = element("textarea", {
      rows: 1,
      placeholder: "Escreva a sua mensagem",
      "aria-label": "Mensagem",
      enterkeyhint: "send",
      oninput: () => this.#fit(),
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        this.#sendText();
      },
      onpaste: (event) => {
        // A spreadsheet's cells are copied as a picture too.
        if (!event.clipboardData.types.includes("text/plain")) this.sendFiles(event.clipboardData.files);
      },
    });
    this.problem = element("p", { class: "problem", role: "alert" });
    const picker = element("input", { type: "file", multiple: "", hidden: "" });
    picker.addEventListener("change", () => {
      this.sendFiles(picker.files);
      picker.value = "";
    });
    const attach = look.max_file_bytes ? [iconButton("attach", "Anexar arquivo", () => picker.click()), picker] : [];
    const send = iconButton("send", "Enviar", () => (this.#sendText(), this.box.focus()));
    this.root = element("div", { class: "composer" }, this.problem, ...attach, this.box, send);
  }

  sendFiles(files) {
    const most = this.look.max_file_bytes;
    for (const file of files) {
      if (!most) this.conversation.refuse({ file }, "Este chat não recebe arquivos.");
      else if (file.size > most) this.conversation.refuse({ file }, `O arquivo passa do limite de ${most / 2 ** 20} MB.`);
      else this.conversation.send({ file });
      this.sent();
    }
  }

  #sendText() {
    const text = this.box.value.trim();
    if ([...text].length > this.look.max_characters) {
      this.problem.textContent = `A mensagem passa de ${this.look.max_characters} caracteres. Divida-a em partes.`;
    } else if (text) {
      this.box.value = "";
      this.#fit();
      this.conversation.send({ text });
      this.sent();
    }
  }

  #fit() {
    this.problem.textContent = "";
    this.box.style.height = "auto";
    this.box.style.height = `${this.box.scrollHeight + 2}px`;
  }
}

// Building the page. Texts go in as texts, and styles come only from the stylesheet.

const ICONS = {
  chat: "M21 11.5a8.5 8.5 0 0 1-12.4 7.5L3 21l2-5.6A8.5 8.5 0 1 1 21 11.5z",
  close: "M6 9l6 6 6-6",
  send: "M12 19V5M5 12l7-7 7 7",
  attach: "M20 11.5l-8 8a5 5 0 0 1-7-7l8.5-8.5a3.3 3.3 0 0 1 4.7 4.7l-8.5 8.5a1.7 1.7 0 0 1-2.4-2.4L15 7",
  file: "M12 4v11M7 11l5 5 5-5M5 20h14",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
};

// Attributes whose names start with "on" are listeners.
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

export function button(look, onclick, ...children) {
  return element("button", { type: "button", class: look, onclick }, ...children);
}

export function iconButton(name, label, onclick) {
  return element("button", { type: "button", class: `icon ${name}`, "aria-label": label, title: label, onclick }, icon(name));
}

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

// Only for the server's `html`, in which all that anyone typed is escaped.
export function formatted(html) {
  return Object.assign(element("p", { class: "text" }), { innerHTML: html });
}

// Make these the children, and move none that is in place: it would lose the focus.
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, at) => parent.children[at] === child || parent.insertBefore(child, parent.children[at] ?? null));
}

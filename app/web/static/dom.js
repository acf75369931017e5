// Building the page. A string only ever becomes a text node, never markup.

const ICONS = {
  alert: "M12 3.5 2.5 20h19zM12 10v4.5M12 17.2v.1",
  back: "M15 5l-7 7 7 7",
  bell: "M6 16V11a6 6 0 0 1 12 0v5l1.5 2h-15zM10 21h4",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7.5V12l3 2",
  cross: "M6 6l12 12M18 6 6 18",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  fork: "M7 4v16M7 14c0-4 10-1 10-9M14 7l3-3 3 3",
  inbox: "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  lock: "M5.5 11h13v9h-13zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  muted: "M6 16V11a6 6 0 0 1 12 0v5l1.5 2h-15zM10 21h4M4 4l16 17",
  path: "M3 12h4l3-7 4 14 3-7h4",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5c1-7 14-7 15 0",
  phone: "M5 4h4l1.5 4.5L8 10a12 12 0 0 0 6 6l1.5-2.5L20 15v4l-1 1A16 16 0 0 1 4 5z",
  plus: "M12 5v14M5 12h14",
  send: "M12 19V5M6 11l6-6 6 6",
  shield: "M12 3l7.5 3v6c0 4.5-3.5 7.5-7.5 9-4-1.5-7.5-4.5-7.5-9V6zM9 12l2.2 2.2L15.2 10",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
};

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** h("p.note", {lang: "ko", onclick}, ...children). The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value === false) node.setAttribute(name, "false");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

/** Replace a node's children. The focus moves to the new element with the same `data-key`, if any. */
export function fill(parent, ...children) {
  keepingFocus(parent, () => parent.replaceChildren(...present(children)));
}

/** Show `items` ({key, state, draw}), redrawing only those whose state changed. */
export function reconcile(parent, items) {
  const before = parent.drawn ?? new Map();
  parent.drawn = new Map();
  const nodes = items.map(({ key, state, draw }) => {
    const mark = JSON.stringify(state);
    const node = before.has(key) && before.get(key).mark === mark ? before.get(key).node : draw();
    parent.drawn.set(key, { mark, node });
    return node;
  });
  keepingFocus(parent, () => {
    const kept = new Set(nodes);
    for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
    nodes.forEach(
      (node, at) => parent.children[at] === node || parent.insertBefore(node, parent.children[at]),
    );
  });
}

function keepingFocus(parent, change) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  change();
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** The second half of a double click is ignored: by then, another question's button may be under it. */
export function button(kind, label, action, attributes = {}) {
  const onclick = (event) => event.detail > 1 || action(event);
  return h(`button${kind}`, { type: "button", onclick, ...attributes }, label);
}

export const iconButton = (name, label, onclick, attributes = {}) =>
  h("button.icon", { type: "button", "aria-label": label, title: label, onclick, ...attributes }, icon(name));

export const badge = (tone, text, name) => h(`span.badge.${tone}`, name && icon(name), text);

export const field = (label, control, help) =>
  h("label.field", h("span", label), control, help && h("small", help));

/** `options` are [value, label] pairs. */
export const select = (attributes, options, chosen) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export const section = (title, ...children) => h("section.part", h("h3", title), children);

export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map(([name, value]) => value && [h("dt", name), h("dd", value)]),
  );

export const empty = (name, text) => h(".empty", icon(name), h("p", text));

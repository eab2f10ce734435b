// Builds and updates elements. A string only ever becomes a text node or an attribute's value.

const handlers = ["onclick", "onsubmit"];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      element[name] = value;
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Makes an element from a name such as "p.note.small". Children that are false, null or empty are left out. */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Gives an element these children. It changes only what differs, so focus, selection and scrolling stay. */
export function render(parent, ...children) {
  patchChildren(parent, h("div", {}, children));
}

function patchChildren(shown, wanted) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, i) => {
    const old = shown.childNodes[i];
    if (!old) {
      shown.append(node);
    } else if (old.nodeName !== node.nodeName) {
      old.replaceWith(node);
    } else if (old instanceof Element) {
      patchElement(old, node);
    } else if (old.data !== node.data) {
      old.data = node.data;
    }
  });
  while (shown.childNodes.length > nodes.length) shown.lastChild.remove();
}

function patchElement(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    // Whether a disclosure is open is the reader's choice.
    if (!wanted.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  for (const name of handlers) shown[name] = wanted[name];
  patchChildren(shown, wanted);
}

const unseen = /([\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

/**
 * Shows what a client or a contract wrote. It cannot reorder its neighbours, and each character that would be
 * invisible or change the direction is shown by its number.
 */
export function untrusted(text) {
  const numbered = (c) => h("span.unseen", {}, "U+" + c.codePointAt(0).toString(16).toUpperCase().padStart(4, "0"));
  return h("bdi.untrusted", { dir: "ltr" }, String(text).split(unseen).map((part, i) => (i % 2 ? numbered(part) : part)));
}

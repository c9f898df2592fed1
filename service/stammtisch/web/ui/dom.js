// Describes elements, and patches the page to match. Elements that stay keep their focus and their animations.
// Strings only ever become text nodes, so a name or a message cannot turn into markup.

/** @import { Child, Described, ElementNode, Props, Run } from "./dom-types.js" */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPS = ["value", "checked", "selected"];

/** @type {WeakMap<Node, Described>} */
const drawn = new WeakMap();

/** @type {(given: Props | Child) => given is Props} */
const isProps = (given) => typeof given === "object" && given?.constructor === Object && !("identity" in given);

/**
 * h("button.primary", { onclick }, "Play"). Props are attributes, but for `on…` handlers, `key`, `is` and `vars`.
 * @type {(selector: string, first?: Props | Child, ...rest: Child[]) => ElementNode}
 */
export function h(selector, first, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const [given, children] = isProps(first) ? [first, rest] : [{}, [first, rest]];
  const { key = "", is = {}, vars = {}, ...props } = given;
  props.class = [...classes, ...Object.keys(is).filter((name) => is[name])].join(" ") || null;
  return { identity: `${selector}#${key}`, tag, props, vars, children: tidy(children) };
}

/** @type {(child: Child) => Described[]} */
function tidy(child) {
  if (Array.isArray(child)) return child.flatMap(tidy);
  if (!child && child !== 0) return [];
  return [typeof child === "object" ? child : { identity: "text", text: String(child) }];
}

/**
 * `run(handler, event)` is called for every event that has a handler.
 * @type {(parent: Element, children: Child, run: Run) => void}
 */
export const patch = (parent, children, run) => patchChildren(parent, tidy(children), run);

/** @type {(parent: Element, children: Described[], run: Run) => void} */
function patchChildren(parent, children, run) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const at = spare.findIndex((node) => drawn.get(node)?.identity === child.identity);
    return at < 0 ? create(parent, child) : spare.splice(at, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    update(node, children[at], run);
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @type {(parent: Element, child: Described) => ChildNode} */
function create(parent, child) {
  if ("text" in child) return document.createTextNode("");
  return child.tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, child.tag)
    : document.createElement(child.tag);
}

/** @type {(node: Node, next: Described, run: Run) => void} */
function update(node, next, run) {
  const last = drawn.get(node);
  if (last === next) return;
  drawn.set(node, next);
  if ("text" in next) {
    if (node.nodeValue !== next.text) node.nodeValue = next.text;
    return;
  }
  const element = /** @type {HTMLElement | SVGElement} */ (node);
  const { props = {}, vars = {} } = last && "tag" in last ? last : {};
  for (const name in { ...props, ...next.props }) {
    if (next.props[name] !== props[name]) setProp(element, name, next.props[name], run);
  }
  for (const name in { ...vars, ...next.vars }) {
    if (next.vars[name] !== vars[name]) element.style.setProperty(`--${name}`, String(next.vars[name] ?? ""));
  }
  patchChildren(element, next.children, run);
}

/** @type {(element: Element, name: string, value: unknown, run: Run) => void} */
function setProp(element, name, value, run) {
  if (name.startsWith("on")) {
    const handler = /** @type {Parameters<Run>[0]} */ (value);
    Reflect.set(element, name, value ? (/** @type {Event} */ event) => void run(handler, event) : null);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
  // Once a control has been used, its attributes no longer say what it shows.
  if (LIVE_PROPS.includes(name) && String(Reflect.get(element, name)) !== String(value))
    Reflect.set(element, name, value ?? "");
}

/**
 * True once the sheet is in force, and false if it cannot be had.
 * @type {(url: URL) => Promise<boolean>}
 */
export function loadStylesheet(url) {
  return new Promise((resume) => {
    const link = { rel: "stylesheet", href: url, onload: () => resume(true), onerror: () => resume(false) };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}

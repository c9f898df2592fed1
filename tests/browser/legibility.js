// Evaluated in the page: finds text that is too small, cut or covered, buttons that overlap, and whatever scrolls sideways.
// `typed` is what users wrote. That may be shortened.
(typed) => {
  const SMALLEST_PX = 12;
  const SLACK_PX = 1;
  const page = document.documentElement;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set();
  const style = (element) => getComputedStyle(element);
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen");
  const named = (element) => [element.localName, ...element.classList].join(".");
  const lineage = (element) => (element === root ? [root] : [element, ...lineage(element.parentElement)]);
  const outsideX = (box, frame) => box.left < frame.left - SLACK_PX || box.right > frame.right + SLACK_PX;
  const outsideY = (box, frame) => box.top < frame.top - SLACK_PX || box.bottom > frame.bottom + SLACK_PX;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const shortens = (element) => style(element).textOverflow === "ellipsis" || style(element).webkitLineClamp !== "none";
  const hasTyped = (text) => typed.some((words) => text.includes(words));

  function rangeOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return range;
  }

  function sizeOf(element) {
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    return Number.parseFloat(style(element).fontSize) * Math.hypot(a, b);
  }

  /** A line's box is taller than its letters, and may stand out where they do not. */
  function inkOf(node) {
    const { left, right, top, bottom } = rangeOf(node).getBoundingClientRect();
    const margin = sizeOf(node.parentElement) / 5;
    return { left, right, top: top + margin, bottom: bottom - margin };
  }

  function howCut(node) {
    const ancestors = lineage(node.parentElement);
    if (hasTyped(node.data) && ancestors.some(shortens)) return false;
    let box = inkOf(node);
    for (const holder of ancestors.filter((each) => !["inline", "contents"].includes(style(each).display))) {
      if (outsideX(box, holder.getBoundingClientRect())) return `overflows ${named(holder)}`;
      if (["absolute", "fixed"].includes(style(holder).position)) break;
    }

    for (const ancestor of ancestors) {
      const { overflowX, overflowY } = style(ancestor);
      const frame = ancestor.getBoundingClientRect();
      if (scrolls(overflowY)) box = { ...box, top: frame.top, bottom: frame.bottom };
      if ((overflowX !== "visible" && outsideX(box, frame)) || (overflowY !== "visible" && outsideY(box, frame)))
        return `is clipped by ${named(ancestor)}`;
    }
    const [top, height] = root === document.body ? [-scrollY, page.scrollHeight] : [0, innerHeight];
    const screen = { left: 0, right: page.clientWidth, top, bottom: top + height };
    if (outsideX(box, screen) || outsideY(box, screen)) return "is off the screen";

    const isSplit = ({ 0: word, index }) =>
      rangeOf(node, index, index + word.length).getClientRects().length > 1 && !typed.join().includes(word);
    // Not the part after a soft hyphen, whose box begins with that hyphen on the line above.
    return [...node.data.matchAll(/(?<![\p{L}\u00ad])\p{L}+/gu)].some(isSplit) && "breaks within a word";
  }

  /** The width that a control needs to show this text. */
  function widthFor(control, text) {
    const probe = control.cloneNode();
    if (control.localName === "select") probe.append(new Option(text));
    else probe.value = text;
    Object.assign(probe.style, { position: "fixed", width: "auto", maxWidth: "none", fieldSizing: "content" });
    control.after(probe);
    const { width } = probe.getBoundingClientRect();
    probe.remove();
    return width;
  }

  /** What lies on the middle of this box. The table may be covered by what is announced over it, and a card by the next. */
  function coverOf(element, { left, right, top, bottom }) {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const point = { left: x, right: x, top: y, bottom: y };
    const panes = lineage(element).filter((each) => scrolls(style(each).overflowY));
    if (panes.some((pane) => y < pane.getBoundingClientRect().top || y > pane.getBoundingClientRect().bottom)) return;
    if (element.closest(".bubble, .beaten, .flag") || panes.some((pane) => outsideX(point, pane.getBoundingClientRect()))) return;
    const hit = document.elementFromPoint(x, y);
    if (!hit || hit.contains(element) || element.contains(hit) || hit.closest("#notice, .submit")) return;
    const isOverTheTable = (each) => each.closest(".announcement, .paused");
    const isSameSet = element.closest(".set")?.contains(hit);
    if (!isSameSet && (!isOverTheTable(hit) || isOverTheTable(element))) return named(hit.closest("svg") ?? hit);
  }

  function check(element, text, cut) {
    const size = sizeOf(element);
    if (size < SMALLEST_PX - 0.01) faults.add(`small: "${text}" in ${named(element)} is ${size.toFixed(1)} px`);
    if (cut) faults.add(`cut: "${text}" ${cut}`);
  }

  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    // Cards overlap, and the first screen shows only their tops.
    if (node.data.trim() && isSeen(element) && rangeOf(node).getClientRects().length)
      check(element, node.data.trim(), !element.closest("svg") && howCut(node));
    if (!node.data.trim() || !isSeen(element) || element.closest("svg") || lineage(element).some(shortens)) continue;
    const cover = [...rangeOf(node).getClientRects()].map((line) => coverOf(element, line)).find(Boolean);
    if (cover) faults.add(`covered: "${node.data.trim()}" by ${cover}`);
  }

  for (const card of root.querySelectorAll(":is(.card-groups, .trick, .replay-table) .card")) {
    const cover = coverOf(card, card.getBoundingClientRect());
    if (cover) faults.add(`covered: ${card.ariaLabel} by ${cover}`);
  }

  for (const control of [...root.querySelectorAll("select, input[placeholder]")].filter(isSeen)) {
    const { width } = control.getBoundingClientRect();
    for (const text of control.options ? Array.from(control.options, ({ text }) => text) : [control.placeholder]) {
      const fits = hasTyped(text) || widthFor(control, text) <= width + SLACK_PX;
      check(control, text, !fits && `does not fit its ${control.localName}`);
    }
  }

  const buttons = [...root.querySelectorAll("button:not(.slot), .button")].filter(isSeen);
  for (const [at, one] of buttons.entries())
    for (const other of buttons.slice(at + 1))
      if (
        one.parentElement === other.parentElement &&
        overlap(one.getBoundingClientRect(), other.getBoundingClientRect())
      )
        faults.add(`covered: "${one.textContent}" and "${other.textContent}" overlap`);

  const panes = [root, ...root.querySelectorAll("*")].filter((each) => isSeen(each) && scrolls(style(each).overflowX));
  for (const pane of [page, ...panes])
    if (pane.scrollWidth > pane.clientWidth) faults.add(`sideways: ${named(pane)} scrolls`);
  return [...faults];
};

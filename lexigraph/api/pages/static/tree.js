// A program drawn over its question: each node stands above the word that anchors it.

const LETTER = 8.5, PADDING = 16, GAP = 10, ROW = 52, BOX = 26;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const widthOf = (text) => ([...text].length + (text.match(WIDE)?.length ?? 0)) * LETTER + PADDING;
const isAll = (node) => node.predicate === "all" && node.anchor === null;

function labelOf(node) {
  if (node.children.length === 1 && isAll(node.children[0])) return `${node.predicate}(all)`;
  const values = node.values.map((value) => value ?? "_").join(", ");
  return node.predicate && node.values.length ? `${node.predicate}(${values})` : node.predicate || values;
}

/** Every node with its depth and its column. One that has no word stands above its first argument. */
function placed(node, depth, nodes) {
  const entry = { node, depth, label: labelOf(node) };
  nodes.push(entry);
  entry.children = node.children.filter((child) => !isAll(child)).map((child) => placed(child, depth + 1, nodes));
  entry.column = node.anchor ?? entry.children[0]?.column ?? 0;
  return entry;
}

/** Gives each node and each word its x. Nodes of one word stand side by side. */
function spread(nodes, words) {
  let left = GAP;
  const centres = words.map((word, column) => {
    const above = nodes.filter((entry) => entry.column === column && entry.node.anchor !== null);
    const stacked = nodes.filter((entry) => entry.column === column && entry.node.anchor === null);
    const together = above.reduce((sum, entry) => sum + widthOf(entry.label) + GAP, -GAP);
    const width = Math.max(widthOf(word), together, ...stacked.map((entry) => widthOf(entry.label)));
    let start = left + (width - together) / 2;
    for (const entry of above) {
      entry.x = start + widthOf(entry.label) / 2;
      start += widthOf(entry.label) + GAP;
    }
    left += width + GAP;
    return left - GAP - width / 2;
  });
  for (const entry of nodes.toReversed()) entry.x ??= entry.children[0]?.x ?? centres[entry.column];
  return { centres, width: left };
}

export function drawTree(tree, words, description) {
  const nodes = [];
  placed(tree, 0, nodes);
  const { centres, width } = spread(nodes, words);
  const y = (entry) => BOX / 2 + 2 + entry.depth * ROW;
  const baseline = Math.max(...nodes.map(y)) + ROW + 4;

  const anchors = nodes.filter(({ node }) => node.anchor !== null).map((entry) =>
    shape("path", {
      class: "anchor", fill: "none",
      d: `M${entry.x} ${y(entry)} V${baseline - 34} L${centres[entry.column]} ${baseline - 12}`,
    }));
  const edges = nodes.flatMap((parent) => parent.children.flatMap((child, position) => {
    const [top, bottom] = [y(parent) + BOX / 2, y(child) - BOX / 2];
    const middle = (top + bottom) / 2;
    return [
      shape("path", { class: "argument", d: `M${parent.x} ${top} C${parent.x} ${middle} ${child.x} ${middle} ${child.x} ${bottom}` }),
      parent.children.length > 1 && shape("text", { class: "position", x: (parent.x + child.x) / 2, y: middle }, `${position + 1}`),
    ];
  }));
  const boxes = nodes.map((entry) => {
    const boxWidth = widthOf(entry.label);
    return shape("g", { class: entry.node.values.length ? "node constant" : "node" },
      shape("rect", { x: entry.x - boxWidth / 2, y: y(entry) - BOX / 2, width: boxWidth, height: BOX, rx: 7 }),
      shape("text", { x: entry.x, y: y(entry) }, entry.label));
  });
  const sentence = words.map((word, column) => {
    const isAnchor = nodes.some(({ node }) => node.anchor === column);
    return shape("text", { class: isAnchor ? "word anchored" : "word", x: centres[column], y: baseline }, word);
  });
  const height = baseline + 14;
  const drawing = shape("svg", { class: "tree", role: "img", "aria-label": description, viewBox: `0 0 ${width} ${height}` },
    anchors, edges, boxes, sentence);
  // It shrinks to fit the page, as far as it stays legible.
  Object.assign(drawing.style, { maxWidth: `${width}px`, minWidth: `${width * 0.65}px` });
  return drawing;
}

// The evidence graph on a canvas. Labels are painted as plain text, and tooltips are built from text nodes.

const FONT = '"Source Sans", sans-serif'
const LARGEST_FIT = 1.15

function tooltip(title) {
  const [first, ...rest] = title.split("\n")
  return element("div", "", element("strong", "", first), ...rest.map(line => element("div", "", line)))
}

// A canvas cannot read CSS, so each colour is resolved on an element.
function colours(root) {
  const probe = root.appendChild(element("span", ""))
  const resolve = colour => {
    probe.style.color = colour
    return getComputedStyle(probe).color
  }
  const named = ["paper", "ink", "accent", "event", "event-line", "hub"].map(name => [name, resolve(`var(--${name})`)])
  probe.remove()
  const labels = [...root.querySelectorAll("footer li")].map(li => [li.dataset.label, getComputedStyle(li.firstChild).color])
  return Object.fromEntries([...named, ...labels])
}

function paint(root) {
  const colour = colours(root)
  const box = (background, border, ink) => {
    const lit = { background, border: colour.accent }
    return { color: { background, border, highlight: lit, hover: lit }, font: { color: ink } }
  }
  const groups = {
    plain: box(colour.event, colour["event-line"], colour.ink),
    hub: box(colour.hub, colour.accent, colour.ink),
    marked: box(colour.accent, colour.accent, colour.paper),
  }
  root.nodes.update(root.nodes.map(({ id, group }) => ({ id, ...groups[group] })))
  root.edges.update(
    root.edges.map(({ id, kind }) => ({
      id,
      color: { color: colour[kind], highlight: colour[kind], hover: colour[kind], opacity: root.lit(id) ? 1 : 0.5 },
      font: { color: colour.ink, background: colour.paper },
    })),
  )
}

function place(root) {
  const boxes = new Map(
    root.nodes.getIds().map(id => {
      const { width, height } = root.network.body.nodes[id].shape
      return [id, { id, width, height, x: 0, y: 0 }]
    }),
  )
  const links = root.edges.map(({ from, to, label, smooth }) => ({
    from: boxes.get(from),
    to: boxes.get(to),
    shortest: 70 + (label ? 50 : 0) + (smooth.enabled ? 30 : 0),
    // Parallel edges lie level, or else their figures would collide.
    level: smooth.enabled && Boolean(label),
    bent: smooth.enabled,
    clearance: 9 + (label ? 12 : 0) + (smooth.enabled ? 18 : 0),
  }))
  // The frame has a least size, because a stage that is not yet on the page measures nothing.
  const frame = { width: Math.max(root.stage.clientWidth - 90, 480), height: Math.max(root.stage.clientHeight - 50, 360) }
  root.nodes.update(arrange([...boxes.values()], links, frame))
}

const fit = root => root.network.fit({ maxZoomLevel: LARGEST_FIT })

function tools(root) {
  const zoom = factor => () => root.network.moveTo({ scale: root.network.getScale() * factor })
  const actions = [["add", "Zoom in", zoom(1.25)], ["remove", "Zoom out", zoom(0.8)], ["fit_screen", "Fit the graph", () => fit(root)]]
  const buttons = actions.map(([symbol, title, onclick]) => Object.assign(element("button", "", icon(symbol)), { title, onclick }))
  return element("div", "cp-graph-tools", ...buttons)
}

function create(parent, looks) {
  const stage = element("div", "cp-stage")
  const root = parent.appendChild(element("div", "cp-graph cp-card", stage, legend(looks)))
  root.append(tools(root))
  stage.setAttribute("role", "img")
  stage.setAttribute("aria-label", "The evidence graph. The edge table below lists the same edges.")
  Object.assign(root, { stage, nodes: new vis.DataSet(), edges: new vis.DataSet(), lit: () => true })
  root.network = new vis.Network(stage, { nodes: root.nodes, edges: root.edges }, {
    physics: false,
    layout: { improvedLayout: false },
    // The wheel scrolls the page, and zooms only with Ctrl, so that the canvas does not trap it.
    interaction: { hover: true, tooltipDelay: 150, zoomView: false, selectConnectedEdges: false },
    nodes: { font: { face: FONT, size: 15 }, margin: 7, labelHighlightBold: false },
    edges: { font: { face: FONT, size: 13, strokeWidth: 0 }, endPointOffset: { to: -6 }, selectionWidth: 2, hoverWidth: 1 },
  })
  stage.addEventListener("wheel", ({ ctrlKey }) => root.network.setOptions({ interaction: { zoomView: ctrlKey } }), { capture: true, passive: true })
  root.network.on("click", ({ nodes, edges }) => (nodes.length ? root.report("event", nodes[0]) : root.report("edge", edges[0] ?? "")))
  for (const name of ["hoverNode", "hoverEdge"]) root.network.on(name, () => (stage.style.cursor = "pointer"))
  for (const name of ["blurNode", "blurEdge"]) root.network.on(name, () => (stage.style.cursor = ""))
  root.network.on("resize", () => fit(root))
  // The card's colour has a transition, whose end is the only sign that the theme has changed.
  root.ontransitionend = ({ target }) => target === root && paint(root)
  return root
}

export default async function ({ parentElement, data, setTriggerValue }) {
  // Boxes are measured in this font, so it must be there first.
  await document.fonts.load(`15px ${FONT}`)
  const root = parentElement.querySelector(".cp-graph") ?? create(parentElement, data.looks)
  root.report = setTriggerValue
  const chosen = data.edges.some(edge => edge.id === data.chosen) ? [data.chosen] : []
  root.lit = id => !chosen.length || id === data.chosen
  // Arranging only when the content changes keeps the zoom, and any event that was dragged.
  const content = JSON.stringify([data.nodes, data.edges])
  if (root.content !== content) {
    root.content = content
    root.edges.clear()
    root.nodes.clear()
    root.nodes.add(data.nodes.map(node => ({ ...node, title: tooltip(node.title) })))
    root.edges.add(data.edges.map(edge => ({ ...edge, title: tooltip(edge.title) })))
    root.network.redraw()
    place(root)
    root.network.redraw()
    fit(root)
  }
  paint(root)
  root.network.setSelection({ nodes: [], edges: chosen })
  // An edge can be chosen in the table, with the graph and its panel out of sight.
  if (root.chosen !== undefined && root.chosen !== data.chosen) {
    root.scrollIntoView({ block: "nearest" })
    document.querySelector(".st-key-sticky-graph")?.scrollTo(0, 0)
  }
  root.chosen = data.chosen
}

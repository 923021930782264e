// The draft as prose or as a queue, with counts that filter it. Text enters the page only as text nodes.

function styled(pieces) {
  return pieces.map(([text, style]) => (style ? element("span", style, text) : text))
}

function claim(run) {
  // The icon is bound to the first characters, so that it never ends a line alone.
  const [[first, style], ...rest] = run.pieces
  const [head] = first.match(/^\S{0,6}/u)
  const bound = element("span", "cp-bound", icon(""), ...styled([[head, style]]))
  const node = element("span", "cp-sentence", bound, ...styled([[first.slice(head.length), style], ...rest]))
  node.dataset.start = run.start
  node.setAttribute("role", "button")
  return node
}

function paragraph(block) {
  const runs = block.runs.flatMap(run => ("start" in run ? claim(run) : styled(run.pieces)))
  return element(block.role === "heading" ? "h3" : "p", `cp-${block.role}-block`, ...runs)
}

function queue({ blocks, queue }) {
  const runs = new Map(blocks.flatMap(block => block.runs).map(run => [run.start, run]))
  return queue.filter(start => runs.has(start)).map(start => element("p", "cp-queued", claim(runs.get(start))))
}

function markVerdicts(root, { claims, verdicts }) {
  for (const sentence of root.querySelectorAll(".cp-sentence")) {
    const [verdict, status] = claims[sentence.dataset.start]
    if (sentence.dataset.verdict === verdict && sentence.dataset.status === status) continue
    Object.assign(sentence.dataset, { verdict, status })
    sentence.querySelector(".cp-icon").dataset.icon = verdicts[verdict].icon
    sentence.setAttribute("aria-label", `${verdicts[verdict].label}, ${status}: ${sentence.textContent}`)
  }
}

function orders(current) {
  const choices = ["Draft", "Queue"].map(name => {
    const choice = element("button", "", name)
    choice.setAttribute("aria-pressed", name === current)
    return choice
  })
  choices[1].title = "The worst and most doubtful claims first"
  return element("div", "cp-orders", ...choices)
}

function counts(verdicts, order) {
  const bar = element("div", "cp-shares")
  const chips = element("div", "cp-chips")
  chips.setAttribute("role", "group")
  chips.setAttribute("aria-label", "Filter by verdict")
  for (const [verdict, look] of Object.entries(verdicts)) {
    const share = element("span", "")
    share.style.flexGrow = look.count
    const chip = element("button", "cp-badge", icon(look.icon), `${look.label} `, element("b", "", look.count))
    chip.title = `${look.meaning} Click to filter.`
    share.dataset.verdict = chip.dataset.verdict = verdict
    bar.append(share)
    chips.append(chip)
  }
  return [bar, element("div", "cp-row", chips, orders(order))]
}

function applyFilter(root) {
  const filtering = root.filter.size > 0
  for (const chip of root.querySelectorAll(".cp-chips button")) {
    chip.setAttribute("aria-pressed", root.filter.has(chip.dataset.verdict))
  }
  for (const sentence of root.querySelectorAll(".cp-sentence")) {
    const dimmed = filtering && !root.filter.has(sentence.dataset.verdict)
    sentence.classList.toggle("cp-dimmed", dimmed)
    sentence.tabIndex = dimmed ? -1 : 0
  }
  root.classList.toggle("cp-filtering", filtering)
}

function markChosen(root, start) {
  for (const sentence of root.querySelectorAll(".cp-sentence")) {
    sentence.setAttribute("aria-pressed", Number(sentence.dataset.start) === start)
  }
}

function listen(root, report) {
  const choose = sentence => {
    root.data.chosen = Number(sentence.dataset.start)
    markChosen(root, root.data.chosen)
    report(root.data.chosen)
  }
  root.onclick = ({ target }) => {
    const sentence = target.closest(".cp-sentence")
    const chip = target.closest(".cp-chips button")
    const order = target.closest(".cp-orders button")
    if (sentence) choose(sentence)
    if (order) {
      root.order = order.textContent
      draw(root)
      root.querySelector(".cp-orders [aria-pressed=true]").focus()
    }
    if (chip) {
      if (!root.filter.delete(chip.dataset.verdict)) root.filter.add(chip.dataset.verdict)
      applyFilter(root)
    }
  }
  root.onkeydown = event => {
    const sentence = event.target.closest(".cp-sentence")
    const step = { Enter: 0, " ": 0, ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key]
    if (!sentence || step === undefined || event.altKey || event.metaKey) return
    event.preventDefault()
    const reachable = [...root.querySelectorAll(".cp-sentence")].filter(s => s === sentence || s.tabIndex === 0)
    const next = reachable[reachable.indexOf(sentence) + step]
    if (!next) return
    next.focus()
    choose(next)
  }
}

// Rebuilding only the part that has changed keeps the focus and the scroll position.
function refill(node, content, children) {
  const isNew = node.content !== (content = JSON.stringify(content))
  if (isNew) node.replaceChildren(...children())
  node.content = content
  return isNew
}

function draw(root) {
  const { data, order } = root
  const [header, article] = root.children
  const isQueue = order === "Queue" && data.queue.length > 0
  header.hidden = !Object.keys(data.verdicts).length
  root.filter = new Set([...root.filter].filter(verdict => verdict in data.verdicts))
  refill(header, [data.verdicts, order], () => counts(data.verdicts, order))
  const text = () => (isQueue ? queue(data) : data.blocks.map(paragraph))
  const isNew = refill(article, [data.blocks, isQueue && data.queue], text)
  markVerdicts(root, data)
  applyFilter(root)
  markChosen(root, data.chosen)
  const chosen = root.querySelector(".cp-sentence[aria-pressed=true]")
  if (root.chosen !== data.chosen && article.contains(document.activeElement)) chosen?.focus({ preventScroll: true })
  // A page that opens at the queue's start stays at its top, with the summary in sight.
  const isOpening = root.chosen === undefined && data.chosen === data.queue[0]
  if ((root.chosen !== data.chosen || isNew) && !isOpening) chosen?.scrollIntoView({ block: "nearest" })
  root.chosen = data.chosen
}

export default function ({ parentElement, data, setTriggerValue }) {
  let root = parentElement.querySelector(".cp-prose")
  if (!root) {
    root = element("div", "cp-prose cp-card", element("header", ""), element("article", "cp-text"))
    Object.assign(parentElement.appendChild(root), { filter: new Set(), order: "Draft" })
  }
  root.data = data
  draw(root)
  listen(root, start => setTriggerValue("chosen", start))
}

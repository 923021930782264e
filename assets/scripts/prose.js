// The draft as prose, with counts that filter it. Text enters the page only as text nodes.

function styled(pieces) {
  return pieces.map(([text, style]) => (style ? element("span", style, text) : text))
}

function claim(run, verdicts) {
  const look = verdicts[run.verdict]
  // The icon is bound to the first characters, so that it never ends a line alone.
  const [[first, style], ...rest] = run.pieces
  const [head] = first.match(/^\S{0,6}/u)
  const bound = element("span", "cp-bound", icon(look.icon), ...styled([[head, style]]))
  const node = element("span", "cp-sentence", bound, ...styled([[first.slice(head.length), style], ...rest]))
  Object.assign(node.dataset, { verdict: run.verdict, start: run.start })
  node.setAttribute("role", "button")
  node.setAttribute("aria-label", `${look.label}: ${node.textContent}`)
  return node
}

function paragraph(block, verdicts) {
  const runs = block.runs.flatMap(run => (run.verdict ? claim(run, verdicts) : styled(run.pieces)))
  return element(block.role === "heading" ? "h3" : "p", `cp-${block.role}-block`, ...runs)
}

function counts(verdicts) {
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
  return element("header", "", bar, chips)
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
    markChosen(root, Number(sentence.dataset.start))
    report(Number(sentence.dataset.start))
  }
  root.onclick = ({ target }) => {
    const sentence = target.closest(".cp-sentence")
    const chip = target.closest(".cp-chips button")
    if (sentence) choose(sentence)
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

export default function ({ parentElement, data, setTriggerValue }) {
  let root = parentElement.querySelector(".cp-prose")
  if (!root) {
    root = parentElement.appendChild(element("div", "cp-prose cp-card"))
    root.filter = new Set()
  }
  // Rebuilding only when the content changes keeps the focus and the scroll position.
  const content = JSON.stringify([data.blocks, data.verdicts])
  if (root.content !== content) {
    root.content = content
    root.filter = new Set([...root.filter].filter(verdict => verdict in data.verdicts))
    const header = Object.keys(data.verdicts).length ? [counts(data.verdicts)] : []
    const paragraphs = data.blocks.map(block => paragraph(block, data.verdicts))
    root.replaceChildren(...header, element("article", "cp-text", ...paragraphs))
    applyFilter(root)
  }
  markChosen(root, data.chosen)
  listen(root, start => setTriggerValue("chosen", start))
  if (root.chosen !== data.chosen) root.querySelector(".cp-sentence[aria-pressed=true]")?.scrollIntoView({ block: "nearest" })
  root.chosen = data.chosen
}

// Places the events by simulated annealing. Springs treat a label as a point, so labels collide and edges run
// under them; here each such fault has a price. The draws are seeded: one graph always gets one picture.

const GRID = 12
const MOVES_PER_BOX = 2500
const SHARE_COVERED = 0.2
const PRICES = { overlap: 4000, underBox: 900, crossing: 260, tooShort: 9, length: 0.55, backwards: 0.25, spread: 0.04 }

function seededRandom() {
  let state = 1
  return () => (state = (state * 48271) % 2147483647) / 2147483647
}

const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)

function crosses({ from: a, to: b }, { from: c, to: d }) {
  return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0
}

function runsUnder({ from, to, clearance }, box) {
  if (box === from || box === to) return false
  const w = box.width / 2 + clearance, h = box.height / 2 + clearance
  if (Math.min(from.x, to.x) > box.x + w || Math.max(from.x, to.x) < box.x - w) return false
  if (Math.min(from.y, to.y) > box.y + h || Math.max(from.y, to.y) < box.y - h) return false
  return Math.abs(turn(from, to, box)) < w * Math.abs(to.y - from.y) + h * Math.abs(to.x - from.x)
}

function linkPrice({ from, to, shortest }) {
  const dx = to.x - from.x, dy = to.y - from.y, length = Math.sqrt(dx * dx + dy * dy) || 1
  const hidden = box => Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy), 1)
  const visible = length * (1 - hidden(from) - hidden(to))
  return PRICES.tooShort * Math.max(0, shortest - visible) + PRICES.length * length + PRICES.backwards * Math.max(0, -dx)
}

function priceAround(box, boxes, links) {
  let price = PRICES.spread * (Math.abs(box.x) + Math.abs(box.y))
  for (const other of boxes) {
    const across = (box.width + other.width) / 2 + 22 - Math.abs(box.x - other.x)
    const down = (box.height + other.height) / 2 + 16 - Math.abs(box.y - other.y)
    if (other !== box && across > 0 && down > 0) price += PRICES.overlap
  }
  for (const link of links) if (runsUnder(link, box)) price += PRICES.underBox
  for (const link of box.links) {
    price += linkPrice(link)
    for (const other of boxes) if (runsUnder(link, other)) price += PRICES.underBox
    for (const other of links) if (crosses(link, other)) price += PRICES.crossing
  }
  return price
}

// Sets x and y of each box {width, height}. A link is {from, to, shortest, clearance}, between two of the boxes.
function arrange(boxes, links, frame) {
  const random = seededRandom()
  const covered = boxes.reduce((area, box) => area + box.width * box.height, 0)
  const growth = Math.max(1, Math.sqrt(covered / SHARE_COVERED / (frame.width * frame.height)))
  const snap = (value, room) => Math.round(Math.max(-room / 2, Math.min(room / 2, value)) / GRID) * GRID
  const put = (box, x, y) => {
    box.x = snap(x, frame.width * growth - box.width)
    box.y = snap(y, frame.height * growth - box.height)
  }
  const jitter = reach => (random() - 0.5) * reach * growth
  for (const box of boxes) {
    box.links = links.filter(link => link.from === box || link.to === box)
    put(box, jitter(frame.width), jitter(frame.height))
  }
  const moves = MOVES_PER_BOX * boxes.length
  for (let move = 0; move < moves; move++) {
    const heat = 400 * 0.005 ** (move / moves)
    const box = boxes[move % boxes.length], { x, y } = box
    const before = priceAround(box, boxes, links)
    const reach = random() < 0.4 ? 2 * frame.width : 120
    put(box, x + jitter(reach), y + jitter(reach))
    if (priceAround(box, boxes, links) - before > -heat * Math.log(random())) Object.assign(box, { x, y })
  }
}

// Places the events by simulated annealing. Springs treat a label as a point, so labels collide and edges run
// under them; here each such fault has a price. The draws are seeded: one graph always gets one picture.

const GRID = 12
const MOVES_PER_BOX = 1500
// A small graph gets several attempts, and the cheapest is kept.
const BOXES_IN_ALL_ATTEMPTS = 72
const SHARE_COVERED = 0.2
const ELBOW_ROOM = 190
const PRICES = {
  overlap: 4000, underBox: 1500, crossing: 300, narrowAngle: 600, crowding: 130,
  // For each pixel:
  tooShort: 9, length: 0.6, backwards: 0.3, steep: 0.12, notLevel: 1.5, offCentre: 0.05,
}

function seededRandom() {
  let state = 1
  return () => (state = (state * 48271) % 2147483647) / 2147483647
}

const touches = (link, box) => link.from === box || link.to === box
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

function linkPrice({ from, to, shortest, level }) {
  const dx = to.x - from.x, dy = to.y - from.y, length = Math.sqrt(dx * dx + dy * dy) || 1
  const hidden = box => Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy), 1)
  const visible = length * (1 - hidden(from) - hidden(to))
  const direction = PRICES.backwards * Math.max(0, -dx) + (level ? PRICES.notLevel : PRICES.steep) * Math.abs(dy)
  return PRICES.tooShort * Math.max(0, shortest - visible) + PRICES.length * length + direction
}

// Two edges that leave one box in nearly the same direction cannot be told apart.
function anglePrice(one, two) {
  const box = touches(two, one.from) ? one.from : one.to
  const a = one.from === box ? one.to : one.from, b = two.from === box ? two.to : two.from
  const angle = Math.atan2(Math.abs(turn(box, a, b)), (a.x - box.x) * (b.x - box.x) + (a.y - box.y) * (b.y - box.y))
  return PRICES.narrowAngle * Math.max(0, 1 - angle / (one.level || two.level ? 1.1 : one.bent || two.bent ? 0.7 : 0.4))
}

function priceAround(box, boxes, links) {
  let price = PRICES.offCentre * (Math.abs(box.x) + Math.abs(box.y))
  for (const other of boxes) {
    if (other === box) continue
    const across = Math.abs(box.x - other.x) - (box.width + other.width) / 2
    const down = Math.abs(box.y - other.y) - (box.height + other.height) / 2
    const gap = Math.max(across, down)
    if (gap < 16) price += PRICES.overlap - 20 * gap
    if (gap < ELBOW_ROOM) price += PRICES.crowding * (1 - gap / ELBOW_ROOM) ** 3
  }
  for (const link of links) if (runsUnder(link, box)) price += PRICES.underBox
  for (const link of box.links) {
    price += linkPrice(link)
    for (const other of boxes) if (runsUnder(link, other)) price += PRICES.underBox
    for (const other of links) if (crosses(link, other)) price += PRICES.crossing
    for (const other of link.touching) price += anglePrice(link, other)
  }
  return price
}

function anneal(boxes, links, room, random) {
  const snap = (value, span) => Math.round(Math.max(-span / 2, Math.min(span / 2, value)) / GRID) * GRID
  const shift = (box, reach) => {
    box.x = snap(box.x + (random() - 0.5) * reach, room.width - box.width)
    box.y = snap(box.y + (random() - 0.5) * reach * 0.7, room.height - box.height)
  }
  for (const box of boxes) shift(Object.assign(box, { x: 0, y: 0 }), room.width)
  const moves = MOVES_PER_BOX * boxes.length
  for (let move = 0; move < moves; move++) {
    const heat = 500 * 0.008 ** (move / moves)
    const box = boxes[move % boxes.length], { x, y } = box
    const before = priceAround(box, boxes, links)
    shift(box, random() < 0.4 ? room.width : 120)
    if (priceAround(box, boxes, links) - before > -heat * Math.log(random())) Object.assign(box, { x, y })
  }
  const price = boxes.reduce((sum, box) => sum + priceAround(box, boxes, links), 0)
  return { price, places: boxes.map(({ id, x, y }) => ({ id, x, y })) }
}

// A place {id, x, y} for each box {id, width, height}. A link is {from, to, shortest, level, bent, clearance}.
function arrange(boxes, links, frame) {
  for (const box of boxes) box.links = links.filter(link => touches(link, box))
  for (const link of links) link.touching = links.filter(other => touches(other, link.from) !== touches(other, link.to))
  const covered = boxes.reduce((area, box) => area + box.width * box.height, 0)
  const growth = Math.max(1, Math.sqrt(covered / SHARE_COVERED / (frame.width * frame.height)))
  const room = { width: frame.width * growth, height: frame.height * growth }, random = seededRandom()
  const length = Math.ceil(BOXES_IN_ALL_ATTEMPTS / boxes.length)
  const attempts = Array.from({ length }, () => anneal(boxes, links, room, random))
  return attempts.sort((one, two) => one.price - two.price)[0].places
}

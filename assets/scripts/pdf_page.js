// The pages of a quotation in a frame, enlarged to its column and scrolled to it. A click shows their whole width.

const MOST_ZOOM = 1.9

function sheet({ number, picture, shape, boxes }) {
  const image = element("img", "")
  Object.assign(image, { src: `data:image/jpeg;base64,${picture}`, alt: `Page ${number} of the source` })
  const marks = boxes.map(([left, top, right, bottom]) => {
    const mark = element("span", "cp-highlight")
    mark.style.inset = [top, 1 - right, 1 - bottom, left].map(share => `${100 * share}%`).join(" ")
    return mark
  })
  const node = element("div", "cp-sheet", image, ...marks)
  node.style.aspectRatio = shape
  return node
}

function centre(frame, marks) {
  if (!marks.length) return
  const boxes = marks.map(mark => mark.getBoundingClientRect())
  const view = frame.getBoundingClientRect()
  const across = (Math.min(...boxes.map(box => box.left)) + Math.max(...boxes.map(box => box.right))) / 2
  const margin = Math.max(20, (view.height - (boxes.at(-1).bottom - boxes[0].top)) / 2)
  frame.scrollBy(across - view.left - frame.clientWidth / 2, boxes[0].top - view.top - margin)
}

// A quotation has a part in each column, and on each page, that it runs through.
function partsOf(frame, pages) {
  const marks = [...frame.querySelectorAll(".cp-highlight")]
  const parts = []
  for (const { boxes } of pages) {
    boxes.forEach(([, , , bottom], at) => {
      if (!at || bottom < boxes[at - 1][1]) parts.push([])
      parts.at(-1).push(marks.shift())
    })
  }
  return parts
}

export default function ({ parentElement, data }) {
  const content = JSON.stringify(data.pages.map(page => [page.number, page.boxes, page.picture.length]))
  if (parentElement.content === content) return
  parentElement.content = content
  const boxes = data.pages.flatMap(page => page.boxes)
  const width = Math.max(0, ...boxes.map(box => box[2])) - Math.min(1, ...boxes.map(box => box[0]))
  const frame = element("div", "cp-pdf", ...data.pages.map(sheet))
  frame.style.setProperty("--zoom", boxes.length ? Math.max(1, Math.min(MOST_ZOOM, 0.92 / width)) : 1)
  frame.tabIndex = 0
  const parts = partsOf(frame, data.pages)
  const onward = element("button", "cp-onward")
  let shown = 0
  const show = () => {
    centre(frame, parts[shown] ?? [])
    onward.textContent = shown < parts.length - 1 ? "Show where it goes on" : "Back to its start"
  }
  frame.onclick = () => {
    frame.classList.toggle("cp-whole")
    show()
  }
  onward.onclick = () => {
    shown = (shown + 1) % parts.length
    show()
  }
  parentElement.querySelector(".cp-pages")?.remove()
  parentElement.append(element("div", "cp-pages", frame, ...(parts.length > 1 ? [onward] : [])))
  // The frame has no size until its fold has opened.
  new ResizeObserver(show).observe(frame)
}

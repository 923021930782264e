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

function showQuotation(frame) {
  const marks = [...frame.querySelectorAll(".cp-highlight")].map(mark => mark.getBoundingClientRect())
  if (!marks.length) return
  const view = frame.getBoundingClientRect()
  const across = (Math.min(...marks.map(m => m.left)) + Math.max(...marks.map(m => m.right))) / 2
  const height = marks.at(-1).bottom - marks[0].top
  const fits = height > 0 && height < view.height
  const margin = fits ? (view.height - height) / 2 : view.height / 3
  frame.scrollBy(across - view.left - frame.clientWidth / 2, marks[0].top - view.top - margin)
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
  frame.onclick = () => {
    frame.classList.toggle("cp-whole")
    showQuotation(frame)
  }
  parentElement.querySelector(".cp-pdf")?.remove()
  parentElement.append(frame)
  // The frame has no size until its fold has opened.
  new ResizeObserver(() => showQuotation(frame)).observe(frame)
}

// Moves the cursor into the desk's fields and out again, and holds back keys that would decide a claim unseen.

function fieldIn(key) {
  return document.querySelector(`.st-key-${key} :is(textarea, input:not([role=combobox]))`)
}

function onKey(event) {
  const isTyping = event.target.matches?.("input, textarea")
  if (isTyping) {
    const isDone = event.key === "Enter" && !event.isComposing && event.target.closest(".st-key-reviewer, .st-key-note")
    // Leaving the field saves it, and hands the keys back to the desk.
    if (isDone) setTimeout(() => event.target.blur())
    return
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.key.length > 1 || event.key === " ") return
  const key = event.key.toLowerCase()
  if (document.querySelector("[data-testid=stDialog]") || (event.repeat && !"jk".includes(key))) {
    event.stopImmediatePropagation()
  } else if (key === "n") {
    event.preventDefault()
    fieldIn("note")?.focus()
  }
}

function focusSoon(key, frames = 120) {
  const field = fieldIn(key)
  if (field) field.focus()
  else if (frames) requestAnimationFrame(() => focusSoon(key, frames - 1))
}

export default function ({ parentElement, data }) {
  if (parentElement.view !== data.view) document.querySelector(".st-key-sticky-desk")?.scrollTo(0, 0)
  if (data.focus && parentElement.request !== data.focus.request) focusSoon(data.focus.key)
  Object.assign(parentElement, { view: data.view, request: data.focus?.request })
  window.addEventListener("keydown", onKey, true)
  return () => window.removeEventListener("keydown", onKey, true)
}

const stage = document.getElementById("stage");
const slides = [...stage.querySelectorAll(".slide")];
let current = 0;

// ---- Fitting. Content is laid out with 20 px type, then scaled as far as its room allows.

const LARGEST = 1.5;
const SMALLEST = 0.1;

// A figure grows until its picture fills the width. Past that only its controls would grow.
function largestScale(slide, room) {
  const pictures = [...slide.querySelectorAll(".part-figure img")];
  const widest = Math.max(0, ...pictures.map((img) => img.getAttribute("width") ?? img.naturalWidth));
  return widest ? Math.min(2, Math.max(1, room.clientWidth / widest)) : LARGEST;
}

function fit(slide) {
  const room = slide.querySelector(".room");
  const content = slide.querySelector(".content");
  const spareHeight = (scale) => room.clientHeight - content.offsetHeight * scale;
  const fitsAt = (scale) => {
    content.style.width = `${room.clientWidth / scale}px`;
    content.style.transform = `scale(${scale})`;
    slide.dataset.scale = scale;
    return spareHeight(scale) >= 0 && content.scrollWidth <= content.clientWidth + 1;
  };
  content.style.top = 0;
  if (slide.querySelector(".svm-workbench")) return fitsAt(1); // it scrolls

  let [low, high] = [SMALLEST, largestScale(slide, room)];
  if (fitsAt(high)) low = high;
  while (high - low > 0.005) {
    const middle = (low + high) / 2;
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  fitsAt(low);
  if (slide.matches(".has-figure")) content.style.top = `${spareHeight(low) / 2}px`;
}

// Mathematics, pictures and widgets arrive late. Once a figure has been touched it is
// rescaled only if it has to be, so that it does not move under the hand.
let touched = false;
function refit() {
  const slide = slides[current];
  const [room, content] = [".room", ".content"].map((part) => slide.querySelector(part));
  const spills = content.offsetTop + content.offsetHeight * slide.dataset.scale > room.clientHeight + 1;
  if (spills || !(touched && slide.querySelector("[data-live]"))) fit(slide);
}
const watcher = new ResizeObserver(() => requestAnimationFrame(refit));
for (const part of stage.querySelectorAll(".content, .room")) watcher.observe(part);

function fitStage() {
  stage.style.transform = `scale(${Math.min(innerWidth / 1280, innerHeight / 720)})`;
}

// ---- Stepping.

let tabbed = false; // whether the focus was last moved by the keyboard

function show(index) {
  document.activeElement?.blur();
  slides[current].classList.remove("current");
  current = Math.max(0, Math.min(slides.length - 1, index));
  slides[current].classList.add("current");
  document.getElementById("counter").textContent = `${current + 1} / ${slides.length}`;
  history.replaceState(null, "", `${location.pathname}#${current + 1}`); // drops the token too
  touched = tabbed = false;
  fit(slides[current]);
}

const back = () => show(current - 1);
const forward = () => show(current + 1);
const showAddressed = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
const fill = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();

const KEYS = {
  ArrowLeft: back,
  ArrowRight: forward,
  PageUp: back,
  PageDown: forward,
  Home: () => show(0),
  End: () => show(slides.length - 1),
  f: fill,
  F: fill,
};

function focusKeeps(key) {
  const focus = document.activeElement;
  if (key.startsWith("Page") || !slides[current].contains(focus)) return false;
  const typing = focus.matches(":read-write");
  return typing || (tabbed && KEYS[key] !== fill && !focus.matches("a, summary"));
}

// Listening in the capture phase gets each key before a slider can take it.
function onKey(event) {
  if (event.key === "Tab") tabbed = touched = true;
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!KEYS[event.key] || modified || focusKeeps(event.key)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  KEYS[event.key]();
}

document.getElementById("waiting").remove();
addEventListener("keydown", onKey, true);
addEventListener("pointerdown", () => ([touched, tabbed] = [true, false]), true);
addEventListener("resize", fitStage);
addEventListener("beforeprint", () => {
  document.body.classList.add("printing");
  slides.forEach(fit);
});
addEventListener("afterprint", () => document.body.classList.remove("printing"));
addEventListener("hashchange", showAddressed);
document.getElementById("back").onclick = back;
document.getElementById("forward").onclick = forward;
document.getElementById("fill").onclick = fill;
for (const link of stage.querySelectorAll("a[href^='http']")) link.target = "_blank";
fitStage();
showAddressed();

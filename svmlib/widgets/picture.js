// Carries pictures one way and events the other. All decisions are made in Python.

const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "n", "p"];
const KEY_HELP = "Keys: N and P choose, arrows move, Enter clicks, Escape lets go.";
const REST_MS = 250;
const LATE_MS = 26;
const JPEG = { type: "image/jpeg" };

function element(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// A blob goes through another process, so it is only for browsers that have no decoder to offer.
async function decode(data) {
  if (!window.ImageDecoder) return createImageBitmap(new Blob([data], JPEG));
  const decoder = new ImageDecoder({ data, ...JPEG });
  const { image } = await decoder.decode();
  decoder.close();
  return image;
}

// One event is in flight at a time. Of the moves that wait behind it, the newest wins.
function sender(model) {
  const waiting = [];
  let busy = false;
  const next = () => {
    busy = waiting.length > 0;
    if (busy) model.send(waiting.shift());
  };
  model.on("change:answered", next);
  return (event) => {
    const last = waiting.at(-1);
    const replaces = ["move", "rest"].includes(event.type) || event.repeat;
    if (replaces && last?.type === event.type && last.key === event.key) waiting.pop();
    waiting.push(event);
    if (!busy) next();
  };
}

function forwardHand(box, image, send) {
  Object.assign(box, { tabIndex: 0, role: "application", ariaLabel: `Figure. ${KEY_HELP}` });
  box.dataset.lmSuppressShortcuts = "true"; // keeps JupyterLab's own keys out of the way
  element("div", "svm-keys", box).textContent = KEY_HELP;
  const forward = (type, event) => {
    const { left, bottom, width, height } = image.getBoundingClientRect();
    const at = [(event.clientX - left) / width, (bottom - event.clientY) / height];
    send({ type, at, touch: event.pointerType === "touch" });
  };
  box.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    box.setPointerCapture(event.pointerId);
    forward("press", event);
  };
  box.onpointermove = (event) => box.hasPointerCapture(event.pointerId) && forward("move", event);
  box.onlostpointercapture = () => send({ type: "release" });
  box.onkeydown = (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!KEYS.includes(key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" && event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    send({ type: "key", key, repeat: event.repeat });
  };
}

function render({ model, el }) {
  const send = sender(model);
  const box = element("div", "svm-picture", el);
  const image = element("img", "", box);
  const draft = Object.assign(element("canvas", "", box), { hidden: true, ariaHidden: true });
  const cursor = element("div", "svm-cursor", box);
  const sentence = element("p", "svm-sentence", el);
  const [width, height] = model.get("size");
  Object.assign(image, { width, height, draggable: false, decoding: "sync" });
  Object.assign(draft, { width, height });
  box.style.setProperty("--svm-width", `${width}px`);
  if (model.get("has_handles")) forwardHand(box, image, send);

  let resting;
  const askForSharpPicture = () => {
    clearTimeout(resting);
    resting = setTimeout(() => {
      const needed = (devicePixelRatio * image.getBoundingClientRect().width) / width;
      const density = Math.min(3, Math.ceil(2 * needed - 0.1) / 2);
      if (density > model.get("density")) send({ type: "rest", density });
    }, REST_MS);
  };
  // A stock Jupyter server holds a frame back until its last packet is acknowledged, and TCP
  // puts that off for 40 ms unless the browser has something to send.
  let late;
  const nudgeIfNextIsLate = () => {
    clearTimeout(late);
    late = setTimeout(() => model.send({ type: "nudge" }), LATE_MS);
  };
  // The browser keeps every picture that an <img> has shown, so frames in motion go to a canvas.
  let newest = 0;
  const showPicture = async () => {
    const turn = ++newest;
    askForSharpPicture();
    if (image.src && !model.get("density")) {
      nudgeIfNextIsLate();
      const frame = await decode(model.get("jpeg"));
      if (turn === newest) {
        draft.getContext("2d", { alpha: false }).drawImage(frame, 0, 0);
        draft.hidden = false;
        draft.dispatchEvent(new Event("load")); // as an <img> does, for whatever counts frames
      }
      frame.close();
    } else {
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(new Blob([model.get("jpeg")], JPEG));
      image.onload = () => (draft.hidden ||= turn === newest);
    }
  };
  const showSentence = () => (sentence.textContent = image.alt = model.get("sentence"));
  const showCursor = () => {
    const [x, y] = model.get("cursor");
    cursor.hidden = x === undefined;
    Object.assign(cursor.style, { left: `${100 * x}%`, bottom: `${100 * y}%` });
  };
  const shows = { jpeg: showPicture, sentence: showSentence, cursor: showCursor };
  for (const [name, show] of Object.entries(shows)) {
    model.on(`change:${name}`, show);
    show();
  }
  const resized = new ResizeObserver(askForSharpPicture);
  resized.observe(box);

  return () => {
    clearTimeout(resting);
    clearTimeout(late);
    resized.disconnect();
    URL.revokeObjectURL(image.src);
  };
}

export default { render };

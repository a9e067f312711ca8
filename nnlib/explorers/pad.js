// A surface to draw on. Python gets a picture file: the drawing as a PNG, or an upload as it is.
const SIDE = 560; // canvas pixels
const PEN = 26;
const SENT = { side: 150, margin: 8 }; // the margin keeps strokes off the picture's edge
const PART = 1e6; // bytes; Jupyter drops the connection at a message of 10 MB

function render({ model, el }) {
  el.classList.add("nnlib-pad");
  el.innerHTML = `
    <canvas width="${SIDE}" height="${SIDE}" role="img" aria-label="Pad: draw one digit here"></canvas>
    <button class="jupyter-button" name="clear">Clear</button>
    <button class="jupyter-button" name="upload">Upload</button>
    <input type="file" accept="image/*,.heic,.heif" hidden>`;
  const [canvas, clear, upload, chooser] = el.children;
  const context = canvas.getContext("2d");
  Object.assign(context, { lineWidth: PEN, lineCap: "round", strokeStyle: "#1f2328" });
  let pointer = null; // the one that is drawing, so that a resting palm leaves no line
  let last = null;
  let showsPicture = false;
  let timer = null;

  function wipe() {
    context.clearRect(0, 0, SIDE, SIDE);
    showsPicture = false;
  }

  function send(bytes, drawn) {
    for (let start = 0; start <= bytes.length; start += PART) {
      const done = start + PART > bytes.length;
      model.send({ start, done, drawn }, undefined, [bytes.slice(start, start + PART).buffer]);
    }
  }

  function sendDrawing() {
    clearTimeout(timer);
    timer = null;
    const small = document.createElement("canvas");
    small.width = small.height = SENT.side + 2 * SENT.margin;
    small.getContext("2d").drawImage(canvas, SENT.margin, SENT.margin, SENT.side, SENT.side);
    const png = atob(small.toDataURL().split(",")[1]);
    send(Uint8Array.from(png, (letter) => letter.charCodeAt(0)), true);
  }

  function drawTo(event) {
    const box = canvas.getBoundingClientRect();
    const scale = SIDE / box.width;
    const point = [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
    context.beginPath();
    context.moveTo(...(last ?? point));
    context.lineTo(...point);
    context.stroke();
    last = point;
    timer ??= setTimeout(sendDrawing, 100);
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || (pointer !== null && event.pointerType === "touch")) return;
    if (showsPicture) wipe();
    canvas.setPointerCapture(event.pointerId);
    [pointer, last] = [event.pointerId, null];
    drawTo(event);
  };
  canvas.onpointermove = (event) => event.pointerId === pointer && drawTo(event);
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    sendDrawing();
  };
  clear.onclick = () => {
    wipe();
    sendDrawing();
  };
  upload.onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (!file) return;
    wipe();
    // One byte past the limit is enough for Python to refuse it.
    send(new Uint8Array(await file.slice(0, model.get("max_bytes") + 1).arrayBuffer()), false);
    chooser.value = "";
  };

  async function showPreview() {
    const preview = model.get("preview");
    if (!preview?.byteLength) return;
    const image = await createImageBitmap(new Blob([preview]));
    const scale = SIDE / Math.max(image.width, image.height);
    const [width, height] = [image.width * scale, image.height * scale];
    wipe();
    context.drawImage(image, (SIDE - width) / 2, (SIDE - height) / 2, width, height);
    showsPicture = true;
  }
  model.on("change:preview", showPreview);
  showPreview();
  return () => clearTimeout(timer);
}

export default { render };

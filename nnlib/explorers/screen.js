// Shows an explorer's frames. A frame and its caption appear together, once the frame has loaded.
function render({ model, el }) {
  el.className += " nnlib-screen";
  const image = el.appendChild(new Image(...model.get("size")));
  const caption = el.appendChild(document.createElement("p"));
  const problem = el.appendChild(document.createElement("pre"));
  problem.role = "alert";
  image.draggable = false;
  image.decoding = "sync"; // or a blank may be painted first

  let loading = false;
  let shown = null;
  async function showNewest() {
    if (loading) return;
    loading = true;
    while (shown !== model.get("frame")) {
      shown = model.get("frame");
      if (!shown?.byteLength) continue;
      const words = { alt: model.get("alt"), caption: model.get("caption") };
      const last = image.src;
      image.src = URL.createObjectURL(new Blob([shown], { type: "image/jpeg" }));
      // The browser keeps the last frame on screen until this one has loaded.
      await new Promise((done) => (image.onload = image.onerror = done));
      URL.revokeObjectURL(last);
      image.alt = words.alt;
      caption.textContent = words.caption;
    }
    loading = false;
  }
  const showCaption = () => loading || (caption.textContent = model.get("caption"));
  const showProblem = () => (problem.textContent = model.get("problem"));
  model.on("change:frame", showNewest);
  model.on("change:caption", () => queueMicrotask(showCaption));
  model.on("change:problem", showProblem);
  showNewest();
  showProblem();

  image.onclick = (event) => {
    const box = image.getBoundingClientRect();
    const scale = model.get("size")[0] / box.width;
    model.send({ click: [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale] });
  };

  const watcher = new IntersectionObserver((entries) => {
    model.send({ watched: entries.at(-1).isIntersecting });
    const explorer = el.closest(".nnlib-explorer");
    if (explorer) openToKeyboard(explorer);
  });
  watcher.observe(el);

  return () => {
    watcher.disconnect();
    URL.revokeObjectURL(image.src);
  };
}

function openToKeyboard(explorer) {
  // ipywidgets does not tie a slider's label to its handle, so screen readers would miss it.
  for (const slider of explorer.querySelectorAll(".widget-slider")) {
    const label = slider.querySelector("label").textContent;
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", label);
  }
  // JupyterLab would take these keys for its shortcuts: arrows to change cells, "dd" to delete one.
  explorer.onkeydown = (event) => {
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.key === "Escape");
    const presses = event.key === "Enter" || event.key === " ";
    if (plain && (presses || event.target.matches("select, [role=slider]"))) event.stopPropagation();
  };
}

export default { render };

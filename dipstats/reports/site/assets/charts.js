// Draws each chart on the page from its kind, in `chartKinds`, and the rows beside it.
const NARROWEST = 400; // On a narrower screen the drawing is scaled down.

for (const holder of document.querySelectorAll(".chart")) {
  // Given `autosize` itself, Vega-Lite warns needlessly of each chart whose rows set its height.
  const { autosize, ...kind } = chartKinds[holder.dataset.kind];
  const options = { actions: false, renderer: "svg", patch: (compiled) => ({ ...compiled, autosize }) };
  let drawn = Promise.resolve();
  let width = 0;
  new ResizeObserver(() => {
    const room = Math.max(holder.clientWidth, NARROWEST);
    if (room === width) return;
    width = room;
    const datasets = { rows: JSON.parse(holder.nextElementSibling.textContent) };
    const params = [...(kind.params ?? []), { name: "room", value: room }];
    drawn = drawn.then((old) => {
      old?.finalize();
      return vegaEmbed(holder, { ...kind, datasets, params, width: room }, options);
    });
  }).observe(holder);
}

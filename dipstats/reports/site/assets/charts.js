// Draws each chart on the page from its kind, in `chartKinds`, and the rows beside it.
const ERRORS_ONLY = 1; // Vega-Lite warns needlessly of any chart whose rows set its height.

for (const holder of document.querySelectorAll(".chart")) {
  const kind = chartKinds[holder.dataset.kind];
  let drawn = Promise.resolve();
  let width = 0;
  new ResizeObserver(() => {
    if (!holder.clientWidth || holder.clientWidth === width) return;
    width = holder.clientWidth;
    const datasets = { rows: JSON.parse(holder.nextElementSibling.textContent) };
    const params = [...(kind.params ?? []), { name: "room", value: width }];
    const spec = { ...kind, datasets, params, width };
    drawn = drawn.then((old) => {
      old?.finalize();
      return vegaEmbed(holder, spec, { actions: false, renderer: "svg", logLevel: ERRORS_ONLY });
    });
  }).observe(holder);
}

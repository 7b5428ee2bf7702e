// Draws each chart on the page from its kind, in `chartKinds`, and the rows beside it.
for (const holder of document.querySelectorAll(".chart")) {
  const rows = JSON.parse(holder.nextElementSibling.textContent);
  const spec = { ...chartKinds[holder.dataset.kind], datasets: { rows }, width: "container" };
  vegaEmbed(holder, spec, { actions: false, renderer: "svg" });
}

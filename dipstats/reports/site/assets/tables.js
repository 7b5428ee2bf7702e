// A click on a heading sorts its table, with the unknown last either way. On the page of a person
// or a zine, a long table starts folded. A table that fits keeps its headings in sight, and one
// that does not can be scrolled by keyboard.
(() => {
  const collator = new Intl.Collator("en", { numeric: true });

  function keyOf(cell) {
    const inner = cell.querySelector("time, [data-sort]");
    const text = (inner?.dateTime ?? inner?.dataset.sort ?? cell.textContent).trim();
    if (!text) return null;
    if (!cell.classList.contains("n")) return text;
    const figure = text.replaceAll(",", "").replace("−", "-").match(/-?\d*\.?\d+/);
    return figure && Number(figure[0]);
  }

  function sortBy(heading) {
    const table = heading.closest("table");
    const was = heading.getAttribute("aria-sort");
    const largestFirst = heading.classList.contains("n") && heading.cellIndex > 0;
    const sign = (was ? was === "ascending" : largestFirst) ? -1 : 1;
    const keyed = [...table.tBodies[0].rows].map((row) => [keyOf(row.cells[heading.cellIndex]), row]);
    keyed.sort(([a], [b]) => {
      if (a === null || b === null) return (a === null) - (b === null);
      return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
    });
    table.tBodies[0].append(...keyed.map(([, row]) => row));
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  }

  for (const heading of document.querySelectorAll("table.sortable th")) {
    const button = Object.assign(document.createElement("button"), { type: "button", title: "Sort" });
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortBy(heading));
    heading.append(button);
  }

  const watcher = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const frame = target.closest(".scroll");
      const fits = frame.firstElementChild.offsetWidth <= frame.clientWidth + 1;
      frame.classList.toggle("fits", fits);
      frame.classList.toggle("pinned", !fits && frame.querySelector("th").offsetWidth < frame.clientWidth / 2.5);
      if (fits) frame.removeAttribute("tabindex"); else frame.tabIndex = 0;
    }
  });
  for (const part of document.querySelectorAll(".scroll, .scroll > table")) watcher.observe(part);

  for (const table of document.querySelectorAll("main.player table, main.zine table")) {
    const count = table.tBodies[0].rows.length;
    if (count <= 20) continue;
    const button = Object.assign(document.createElement("button"), { type: "button", className: "unfold" });
    button.textContent = `Show all ${count}`;
    button.addEventListener("click", () => { table.classList.remove("folded"); button.remove(); });
    table.classList.add("folded");
    table.after(button);
  }
})();

// Search as you type. The index is a sorted run of terms, cut into blocks that load as scripts,
// because a page opened from a folder may not fetch.
(() => {
  const form = document.querySelector(".search");
  const input = form.querySelector("input");
  const list = form.querySelector("ul");
  const root = new URL("..", document.currentScript.src);
  const MOST_RESULTS = 10;
  const MOST_BLOCKS = 4;
  const loads = new Map();
  let chosen = 0;
  let showing = Promise.resolve();

  function load(name) {
    if (!loads.has(name)) {
      loads.set(name, new Promise((resolve) => {
        const script = document.createElement("script");
        script.src = new URL(`search/${name}.js`, root);
        script.onload = () => resolve(script.found);
        script.onerror = () => resolve([]); // The site may have been replaced under an open page.
        document.head.append(script);
      }));
    }
    return loads.get(name);
  }

  // `folds` gives the plain letters for each other character that occurs in the index.
  function wordsOf(text, folds) {
    const plain = [...text.normalize("NFC")].map((letter) => folds[letter] ?? letter).join("");
    return plain.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").match(/[a-z0-9]+/g) ?? [];
  }

  function blocksFor(word, firsts) {
    return firsts.flatMap((first, n) => {
      const startsInTime = first <= word || first.startsWith(word);
      const endsLateEnough = n + 1 === firsts.length || firsts[n + 1] >= word;
      return startsInTime && endsLateEnough ? [n] : [];
    });
  }

  async function matches(words, firsts) {
    const blocks = words.map((word) => blocksFor(word, firsts)).sort((a, b) => a.length - b.length)[0];
    const entries = (await Promise.all(blocks.slice(0, MOST_BLOCKS).map(load))).flat();
    return entries.flatMap(([title, detail, page, weight, text]) => {
      const terms = text.split(" ");
      if (!words.every((word) => terms.some((term) => term.startsWith(word)))) return [];
      const whole = words.filter((word) => terms.includes(word)).length / words.length;
      return [{ title, detail, page, weight, whole }];
    });
  }

  async function find(text) {
    const { firsts, folds } = await load("index");
    const words = wordsOf(text, folds);
    if (!words.length) return [];
    const readings = [[words.join("")], words]; // `85 AA` is one word, and `Ann Ash` two.
    const found = (await Promise.all(readings.map((reading) => matches(reading, firsts)))).flat();
    const exact = (entry) => entry.title.endsWith(text.replaceAll(" ", "")); // 1966Cf is not 1966CF.
    found.sort((a, b) => b.whole - a.whole || b.weight - a.weight
      || exact(b) - exact(a) || a.title.length - b.title.length || a.title.localeCompare(b.title));
    return [...new Map(found.map((entry) => [entry.page, entry])).values()].slice(0, MOST_RESULTS);
  }

  function option({ title, detail, page }, n) {
    const item = Object.assign(document.createElement("li"), { id: `found-${n}`, role: "option" });
    const link = Object.assign(document.createElement("a"), { href: new URL(page, root), tabIndex: -1 });
    link.append(title, Object.assign(document.createElement("small"), { textContent: detail }));
    item.append(link);
    return item;
  }

  function choose(n) {
    const options = [...list.querySelectorAll("[role=option]")];
    chosen = (n + options.length) % options.length;
    options.forEach((item, place) => item.setAttribute("aria-selected", place === chosen));
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
  }

  function open(wanted) {
    list.hidden = !wanted;
    input.setAttribute("aria-expanded", wanted);
  }

  async function show() {
    const text = input.value;
    const found = await find(text);
    if (text !== input.value) return;
    list.replaceChildren(...found.map(option));
    if (!found.length) list.innerHTML = '<li class="note">No player, game or zine of that name.</li>';
    choose(0);
    open(Boolean(text.trim()));
  }

  for (const event of ["input", "focus"]) input.addEventListener(event, () => { showing = show(); });
  input.addEventListener("blur", () => open(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // Keep the focus for the click.
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) { event.preventDefault(); choose(chosen + step); }
    if (event.key === "Escape") open(false);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await showing;
    list.querySelector("[aria-selected=true] a")?.click();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input) { event.preventDefault(); input.focus(); }
  });
  form.hidden = false;
})();

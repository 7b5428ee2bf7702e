// Stepping through a game. The page arrives showing the last position, with every phase's orders.
(() => {
  const replay = document.querySelector(".replay");
  const controls = replay?.querySelector(".stepper");
  if (!controls) return;
  const overlays = JSON.parse(replay.querySelector("script").textContent);
  const phases = [...replay.querySelectorAll(".phase")];
  const menu = controls.querySelector("select");
  const slider = controls.querySelector("input");
  const last = phases.length - 1;

  function show(wanted) {
    const n = Math.max(0, Math.min(last, wanted));
    replay.querySelector(".scene").innerHTML = overlays[n];
    replay.querySelector("svg.board").setAttribute("aria-label", menu.options[n].text);
    phases.forEach((phase, place) => { phase.open = place === n; phase.hidden = place !== n; });
    replay.querySelector(".phases").scrollTop = 0;
    menu.selectedIndex = slider.value = n;
    slider.setAttribute("aria-valuetext", menu.options[n].text);
  }

  function go(n) {
    show(n);
    history.replaceState(null, "", `#${phases[menu.selectedIndex].id}`);
  }

  function followAddress() {
    const n = phases.findIndex((phase) => `#${phase.id}` === location.hash);
    if (n < 0) return;
    show(n);
    requestAnimationFrame(() => replay.scrollIntoView());
  }

  for (const button of controls.querySelectorAll("button")) {
    button.addEventListener("click", () => go(menu.selectedIndex + Number(button.dataset.step)));
  }
  menu.addEventListener("change", () => go(menu.selectedIndex));
  slider.addEventListener("input", () => go(Number(slider.value)));
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const taken = event.altKey || event.metaKey || event.target.matches("input, select, .scroll");
    if (step && !taken) go(menu.selectedIndex + step);
  });
  addEventListener("hashchange", followAddress);
  addEventListener("load", followAddress); // The browser scrolls to the orders, and we to the board.
  for (const phase of phases) phase.firstElementChild.tabIndex = -1;
  replay.classList.add("stepping");
  controls.hidden = false;
  show(last);
})();

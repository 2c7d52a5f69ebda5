// Shows the controls that fit the player's stage, and keeps the picker to cards that may be asked for.
// The server checks every move: this only saves taps.
(() => {
  const one = (selector) => document.querySelector(`.elchemy ${selector}`);
  const all = (selector) => [...document.querySelectorAll(`.elchemy ${selector}`)];
  const SET_SIZE = 4;
  const MAY_LAY = ["opening", "asking", "no-chemy", "last-card"];

  const stage = () => one(".ec-banner").dataset.stage;
  const nameOn = (card) => card.dataset.name; // the card's own text may have been translated
  const chosen = () => all(".ec-hand input:checked").length;

  function showControls() {
    const laying = chosen() > 0;
    one("#ec-hand").disabled = !MAY_LAY.includes(stage()) || all(".ec-hand input").length < SET_SIZE;
    one(".ec-declare").hidden = !laying;
    one("#ec-count").textContent = `${chosen()} of ${SET_SIZE} cards`;
    one("#ec-ask").hidden = laying || stage() !== "asking";
    for (const button of all("[data-stages]")) {
      button.hidden = laying || !button.dataset.stages.split(" ").includes(stage());
    }
  }

  function hideOwnSeat() {
    const seat = document.querySelector(".elchemy")?.dataset.seat;
    for (const button of all(".ec-targets button")) button.hidden = button.disabled = button.value === seat;
  }

  function filterPicker(typed) {
    const start = typed.trim().toLowerCase();
    const held = all(".ec-hand input").map((card) => card.value);
    const gone = [...held, ...one(".ec-banner").dataset.gone.split(" ")];
    for (const pick of all(".ec-picker input")) {
      const words = [pick.value, nameOn(pick)].map((word) => word.toLowerCase());
      pick.parentNode.toggleAttribute("hidden", gone.includes(pick.value) || !words.some((word) => word.startsWith(start)));
      pick.checked = words.includes(start);
    }
    const offered = all(".ec-picker label:not([hidden]) input");
    if (start && offered.length === 1) offered[0].checked = true;
  }

  // Choices last until the player's own position changes, so that another seat's move wipes nothing.
  let banner;
  function refresh() {
    hideOwnSeat();
    const drawn = one(".ec-banner");
    if (!drawn || drawn === banner) return;
    const moved = drawn.dataset.step !== banner?.dataset.step;
    banner = drawn;
    const focused = document.activeElement;
    if (moved) all("form").forEach((form) => form.reset());
    filterPicker(one("#ec-element").value);
    showControls();
    // These come last, as they make the browser lay the page out.
    if (moved) one(".ec-picker").scrollTop = 0;
    if (moved && focused.closest(".elchemy")) {
      one("#ec-now").focus({ preventScroll: true });
      one(".ec-players").scrollIntoView({ block: "nearest" });
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (target.matches("#ec-element")) filterPicker(target.value);
    if (target.matches(".ec-picker input")) one("#ec-element").value = nameOn(target);
    if (target.matches(".ec-hand input")) {
      showControls();
      if (chosen() === SET_SIZE) (one(".ec-properties") ?? one(".ec-buttons")).scrollIntoView({ block: "nearest" });
    }
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("#ec-lay [type=reset]")) return;
    target.form.reset();
    showControls();
    one(".ec-hand input").focus();
  });

  // The card that is ticked is the one asked for, however little of its name was typed.
  document.addEventListener("click", ({ target }) => {
    const picked = target.closest(".ec-targets button") && one(".ec-picker :checked");
    if (picked) one("#ec-element").value = nameOn(picked);
  });

  // Enter in a field would send its form at once: to the first player listed, or without the call.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".elchemy input")) return;
    event.preventDefault();
    if (event.target.form.id === "ec-lay") return event.target.click();
    if (event.target.type === "radio") event.target.click();
    one(".ec-targets button:enabled").focus();
  });

  document.addEventListener("live:swap", refresh);
  refresh();
})();

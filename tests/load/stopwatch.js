// Times what a student sees. tests/load/feel.py puts it in the page, ahead of the page's own scripts.
window.stopwatch = (() => {
  const waiting = new Map();
  new PerformanceObserver((list) => {
    for (const { identifier, renderTime } of list.getEntries()) waiting.get(identifier)(renderTime);
  }).observe({ type: "element" });

  // When the next frame reaches the screen, which Chromium tells only of an element that is new in it.
  async function painted() {
    const [dot, name] = [document.createElement("div"), String(waiting.size)];
    dot.setAttribute("elementtiming", name);
    dot.style.cssText = "position: fixed; top: 0; left: 0; pointer-events: none";
    dot.textContent = ".";
    document.documentElement.append(dot);
    const at = await new Promise((resolve) => waiting.set(name, resolve));
    dot.remove();
    return at;
  }

  const frame = () => new Promise(requestAnimationFrame);
  const next = (name) => new Promise((resolve) => document.addEventListener(name, resolve, { once: true, capture: true }));
  const LOOKS = ["opacity", "backgroundColor", "borderColor", "boxShadow", "outlineStyle", "filter", "translate", "scale"];
  function looks(control) {
    const style = getComputedStyle(control);
    return LOOKS.map((name) => style[name]).join();
  }

  async function usable() {
    while (document.getElementById("stage")?.dataset.link !== "socket") await frame();
    return painted();
  }

  // From the finger landing until the control looks different.
  async function felt(control) {
    const before = looks(control);
    const { timeStamp: landed } = await next("pointerdown");
    do await frame();
    while (looks(control) === before && performance.now() - landed < 1000);
    return { felt: (await painted()) - landed };
  }

  // From the finger lifting until the server's answer is on the screen.
  async function result() {
    const { timeStamp: lifted } = await next("pointerup");
    await next("live:ack");
    return { heard: performance.now() - lifted, result: (await painted()) - lifted };
  }

  // Keeps the updates that come from now on, and times the page's thread as it draws them again.
  let first, apply;
  const updates = [];
  function record() {
    [first, apply] = [stage.innerHTML, applyUpdate];
    applyUpdate = (message) => (apply(message), message.hashes && updates.push(message));
  }
  async function replay() {
    applyUpdate = () => {};
    apply({ hashes: {}, stage: first });
    let total = 0;
    for (const update of updates) {
      await new Promise((resolve) => setTimeout(resolve, 150));
      await frame();
      const began = performance.now();
      apply(update);
      await scheduler.yield(); // until the frame is drawn
      total += performance.now() - began;
    }
    return total;
  }

  return {
    record,
    replay,
    usable: usable(),
    watch(control, sends) {
      this.tap = Promise.all([felt(control), sends ? result() : next("click").then(() => ({}))]).then((times) => Object.assign(...times));
    },
  };
})();

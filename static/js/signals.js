// Tells a student what has just changed: by focus, screen reader, sound and vibration.
"use strict";

(() => {
  const words = (node) => node.textContent.replace(/[✓✗]/g, "").replace(/\s+/g, " ").trim();
  const notes = () => [...stage.querySelectorAll(".log li")].map(words);
  const title = document.title;
  let yours = false;
  let playing = false; // it is their turn, and no earlier question is keeping it waiting
  let decision, cover;
  let logged = notes();

  const sound = document.getElementById("sound");
  let audio;

  // Safari starts sound only during a tap, and stops it again whenever the device sleeps.
  async function startSound() {
    if (sound.checked) await (audio ??= new AudioContext()).resume();
  }
  for (const name of ["click", "keydown"]) addEventListener(name, startSound, true);
  startSound();

  function chime(...pitches) {
    if (!sound.checked || audio?.state !== "running") return; // or they would all play at the next tap
    pitches.forEach((frequency, index) => {
      const at = audio.currentTime + 0.11 * index;
      const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.3);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 0.3);
    });
  }

  sound.addEventListener("change", () => startSound().then(() => chime(523, 784)));

  // A turn can arrive under a finger that was aiming at something else, or in the middle of a typed answer.
  // The sign takes those taps and keys, so that they do not become a move or answer a question card.
  const sign = document.getElementById("turn-sign");
  let signTimer, wasAnswering;
  function showSign() {
    sign.hidden = false;
    clearTimeout(signTimer);
    signTimer = setTimeout(() => (sign.hidden = true), 800);
  }
  function swallow(event) {
    if (sign.hidden || !wasAnswering || ["Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) showSign();
  }
  addEventListener("keydown", swallow, true);

  function changed(swapped) {
    const fresh = (selector) => swapped.flatMap((part) => [...part.querySelectorAll(selector)]).filter(isShown);
    const nowYours = Boolean(stage.querySelector(".bar.yours"));
    const nowPlaying = nowYours && !stage.querySelector(".bar.calling");
    const nowDecision = stage.querySelector("[data-decision]")?.dataset.decision;
    const nowCover = stage.querySelector(".cover");
    stage.dataset.yourTurn = nowPlaying ? "playing" : nowYours ? "calling" : "";
    document.querySelector(".menu .rules-link")?.toggleAttribute("hidden", nowCover?.dataset.cover === "question");
    const said = fresh("[data-say]").map(words);

    const begun = nowPlaying && !playing;
    if (begun || (nowYours && !yours)) said.unshift("Your turn!");
    if (nowYours && !yours) {
      // eslint-disable-next-line no-restricted-properties -- an extra, for the phones that can vibrate
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
      chime(523, 784);
    } else if (fresh(".verdict.right").length) chime(659, 880);
    else if (fresh(".verdict.wrong").length) chime(262, 220);
    if (fresh("[data-cheer]").length) chime(523, 659, 784, 1047);
    document.title = nowYours ? `Your turn! ${title}` : title;

    if (begun && !(yours && cover?.querySelector("[data-pressed]:is([data-act=board], [data-act=quiz])"))) {
      wasAnswering = ["prompt", "feedback"].includes(cover?.dataset.cover);
      if (wasAnswering || scrollY > 0) showSign();
    }
    if (nowCover !== cover || begun) scrollTo(0, 0);
    if (nowCover !== cover || nowDecision !== decision) {
      const inUse = document.activeElement !== document.body && isShown(document.activeElement);
      if (!inUse) [...stage.querySelectorAll("[data-focus]")].find(isShown)?.focus({ preventScroll: true });
    }

    // Only a log that has just been drawn is read, since a translation rewords it afterwards.
    const nowLogged = swapped.some((part) => part.querySelector(".log")) ? notes() : logged;
    const news = nowCover ? [] : nowLogged.filter((note) => !logged.includes(note)).reverse();
    const announced = [...news, ...said.filter((text) => !news.some((note) => note.includes(text)))];
    if (announced.length) document.getElementById("announcer").textContent = announced.join(" ");
    if (said.length) document.dispatchEvent(new CustomEvent("play:say", { detail: said.join(". ") }));
    [yours, playing, decision, cover, logged] = [nowYours, nowPlaying, nowDecision, nowCover, nowLogged];
  }

  document.addEventListener("live:swap", (event) => changed(event.detail.swapped));
  changed([stage]);
})();

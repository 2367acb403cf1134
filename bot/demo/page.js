{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");

  // Follow the game down the page, unless the reader has scrolled up to look at something.
  let following = true;
  let touchedAt = -Infinity;
  const follow = () => following && timeline.scrollTo(0, timeline.scrollHeight);
  for (const gesture of ["wheel", "touchmove", "keydown", "pointermove"]) {
    timeline.addEventListener(gesture, (event) => {
      if (gesture !== "pointermove" || event.buttons) touchedAt = performance.now();
    }, { passive: true });
  }
  timeline.addEventListener("scroll", () => {
    if (performance.now() - touchedAt > 500) return follow();
    following = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 40;
  });
  for (const action of ["click", "change", "submit"]) {
    document.addEventListener(action, (event) => {
      following ||= Boolean(event.target.closest(".message-components, #channel-composer, #viewer-picker, #new-messages"));
      touchedAt = -Infinity;
    }, true);
  }
  new ResizeObserver(follow).observe(messages);

  // Keep an edited board's old picture up until its new one has loaded, so that nothing jumps.
  const pictures = new WeakMap();
  messages.addEventListener("load", ({ target }) => {
    if (!target.matches(".attachment-image")) return;
    const copy = Object.assign(document.createElement("canvas"), {
      className: "stand-in", width: target.naturalWidth, height: target.naturalHeight,
    });
    copy.getContext("2d").drawImage(target, 0, 0);
    const message = target.closest(".channel-message");
    pictures.get(message)?.remove();
    copy.style.cssText = `display: block; border-radius: 8px; width: ${target.width}px`;
    pictures.set(message, copy);
  }, true);
  new MutationObserver(() => {
    for (const image of messages.querySelectorAll(".attachment-image")) {
      const old = pictures.get(image.closest(".channel-message"));
      if (old && !old.isConnected && !image.naturalWidth) image.before(old);
    }
  }).observe(messages, { childList: true, subtree: true });
}

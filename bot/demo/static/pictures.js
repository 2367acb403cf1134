// Keeps an edited message's old picture up until its new one has loaded, so that nothing jumps.
{
  const loaded = new WeakMap();

  ui.messageList.addEventListener("load", ({ target }) => {
    if (!target.matches(".attachment-image")) return;
    const message = target.closest(".channel-message");
    message.querySelector(".stand-in")?.remove();
    loaded.set(message, target);
  }, true);

  new MutationObserver(() => {
    for (const picture of ui.messageList.querySelectorAll(".attachment-image")) {
      const old = loaded.get(picture.closest(".channel-message"));
      if (!old || old.isConnected || picture.naturalWidth) continue;
      picture.before(Object.assign(old, { className: "stand-in", alt: "" }));
    }
  }).observe(ui.messageList, { childList: true, subtree: true });
}

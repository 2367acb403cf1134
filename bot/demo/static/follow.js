// Follows the game down the page, unless the reader has scrolled up to look at something.
const NEAR_BOTTOM_PX = 40;
let following = true;
let followedSize = "";

const timelineSize = () => `${ui.timeline.scrollHeight}:${ui.timeline.clientHeight}`;

function follow() {
  if (following) ui.timeline.scrollTop = ui.timeline.scrollHeight;
  followedSize = timelineSize();
  ui.channel.classList.toggle("following", following && !state.snapshot?.history.hasAfter);
}

function followAgain() {
  following = true;
  if (state.snapshot?.history.hasAfter) enqueue("history", { direction: "latest" });
}

// Captured, so that simcord's own listener finds the page at the bottom and keeps it there.
document.addEventListener("scroll", ({ target }) => {
  if (target !== ui.timeline) return;
  // A scroll that comes with a change of size is the browser's doing, and not the reader's.
  if (timelineSize() !== followedSize) return follow();
  following = target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_BOTTOM_PX;
}, true);

ui.newMessages.addEventListener("click", () => { following = true; follow(); });
new MutationObserver(follow).observe(ui.messageList, { childList: true, subtree: true });
for (const box of [ui.messageList, ui.timeline]) new ResizeObserver(follow).observe(box);

// Inside the list it scrolls away, where above it it would take a row from every screen.
ui.timeline.prepend(ui.historyOlder);

// The one bar at the top: the channel, a thread or the DM, and whose eyes to see them with.
const tabs = {};
let lastThread; // The one last opened. It stays in the bar, as the way back to the table.
let wanted = null; // The viewer and side that were last asked for.

// simcord refills its picker at every update, which would close it under a thumb. It gets a spare.
const viewerPicker = ui.viewer.cloneNode();
ui.viewer.replaceWith(viewerPicker);

function switchTo(change) {
  if (!wanted) return;
  const next = { ...wanted, ...change };
  followAgain();
  if (next.viewer_id === wanted.viewer_id && next.side === wanted.side) return follow();
  wanted = next;
  // Until the switch is made, the messages are someone else's and must not be tapped.
  ui.app.classList.add("switching");
  enqueue("viewer", next);
}

/** Return the id behind a channel's mention, which the page leaves out. Threads may share a name. */
function mentionedChannel(mention) {
  const find = (part) => {
    if (part?.kind === "channel" && part.label === mention.textContent) return part.id;
    return part && typeof part === "object" ? Object.values(part).map(find).find(Boolean) : null;
  };
  return find(state.snapshot?.messages[mention.closest(".channel-message").dataset.messageId]);
}

function sideWithId(id, sides = state.snapshot?.sides ?? {}) {
  return Object.keys(sides).find((side) => sides[side].id === id);
}

/** Return the side that a link or a channel's mention leads to, if the demo has it. */
function sideOf(element) {
  if (element.matches(".mention")) return sideWithId(mentionedChannel(element));
  const id = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)/.exec(element.href)?.[1];
  return id && (sideWithId(id) ?? "channel");
}

/** Return the side that one of the bar's buttons leads to. */
const sideBehind = (tab) => (tab === "thread" ? lastThread : tab);

function drawBar({ sides, viewers, viewerId, channelId }) {
  const shown = sideWithId(channelId, sides);
  if (!["channel", "dm"].includes(shown)) lastThread = shown;
  if (!wanted) viewerPicker.append(...viewers.map(({ name, id }) => new Option(name, id)));
  wanted ??= { viewer_id: viewerId, side: shown };
  if (wanted.viewer_id === viewerId && wanted.side === shown) ui.app.classList.remove("switching");
  for (const [tab, button] of Object.entries(tabs)) {
    const side = sideBehind(tab);
    button.hidden = !sides[side];
    if (button.hidden) continue;
    const { name, unread } = sides[side];
    const label = `${{ channel: "#", thread: "", dm: "@" }[tab]}${name}`;
    const text = button.querySelector("bdi");
    if (text.textContent !== label) text.textContent = label;
    button.dataset.unread = unread;
    button.setAttribute("aria-label", unread ? `${label}, ${unread} unread` : label);
    button.setAttribute("aria-pressed", side === shown);
  }
}

{
  const sides = Object.assign(document.createElement("nav"), { id: "demo-sides" });
  sides.setAttribute("aria-label", "Channel, thread or DM");
  for (const tab of ["channel", "thread", "dm"]) {
    const button = Object.assign(document.createElement("button"), {
      id: `side-${tab}`, hidden: true, innerHTML: "<span><bdi></bdi></span>",
    });
    button.addEventListener("click", () => switchTo({ side: sideBehind(tab) }));
    sides.append(tabs[tab] = button);
  }
  ui.toolbar.prepend(sides);
  ui.toolbar.setAttribute("aria-label", document.title = "Doorcard demo");
  viewerPicker.addEventListener("change", () => switchTo({ viewer_id: viewerPicker.value }));

  const render = renderSnapshot;
  renderSnapshot = (snapshot, ...rest) => {
    render(snapshot, ...rest);
    drawBar(snapshot);
  };
}

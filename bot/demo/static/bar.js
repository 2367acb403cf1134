// The one bar at the top: the channel or the DM, and whose eyes to see them with.
const sideButtons = {};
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

/** Return the side that a link or a channel's name leads to, if the demo has it. */
function sideOf(element) {
  const sides = state.snapshot?.sides ?? {};
  if (element.matches(".mention")) {
    return element.textContent === `#${sides.channel?.name}` ? "channel" : undefined;
  }
  const id = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)/.exec(element.href)?.[1];
  return id && (id === sides.dm?.id ? "dm" : "channel");
}

function drawBar({ sides, viewers, viewerId, channelId }) {
  const shown = channelId === sides.dm.id ? "dm" : "channel";
  if (!wanted) viewerPicker.append(...viewers.map(({ name, id }) => new Option(name, id)));
  wanted ??= { viewer_id: viewerId, side: shown };
  if (wanted.viewer_id === viewerId && wanted.side === shown) ui.app.classList.remove("switching");
  for (const [side, { name, unread }] of Object.entries(sides)) {
    const button = sideButtons[side];
    const label = `${side === "dm" ? "@" : "#"}${name}`;
    if (button.textContent !== label) button.textContent = label;
    button.dataset.unread = unread;
    button.setAttribute("aria-label", unread ? `${label}, ${unread} unread` : label);
    button.setAttribute("aria-pressed", side === shown);
  }
}

{
  const sides = Object.assign(document.createElement("nav"), { id: "demo-sides" });
  sides.setAttribute("aria-label", "Channel or DM");
  for (const side of ["channel", "dm"]) {
    const button = Object.assign(document.createElement("button"), { id: `side-${side}` });
    button.addEventListener("click", () => switchTo({ side }));
    sides.append(sideButtons[side] = button);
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

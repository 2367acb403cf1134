// simcord drops an action that comes while another is under way. Here each waits for its turn.
const dispatchNow = actions.dispatch;
const waitingActions = [];

/** Return who is looking at which channel, since an action is meant for that person and place. */
function currentPlace() {
  return `${state.viewerId}:${state.snapshot?.channelId}`;
}

function enqueue(kind, body, { metadata = null, place = currentPlace() } = {}) {
  waitingActions.push({ kind, body, metadata, place });
  if (waitingActions.length === 1) sendWaitingActions();
  // The answer will come at the bottom.
  if (!["history", "viewer"].includes(kind)) followAgain();
}

function sendWaitingActions() {
  while (waitingActions.length && !actions.admissionBlocked()) {
    const { kind, body, metadata, place } = waitingActions.shift();
    if (kind === "viewer" || place === currentPlace()) dispatchNow(kind, body, metadata);
    else showNote("The view changed first, so nothing was done.");
  }
  if (waitingActions.length) setTimeout(sendWaitingActions, 20);
}

/** Return what names a button or menu, whatever later takes its position in the message. */
function describeControl(key) {
  const inside = ({ components = [], accessory }) => components.concat(accessory ?? []);
  const find = (parts = []) => parts.reduce(
    (found, part) => found ?? (part.control_key === key ? part : find(inside(part))),
    undefined,
  );
  const control = find(state.snapshot?.messages[key.split(":")[1]]?.components);
  return { control_key: key, custom_id: control?.custom_id };
}

actions.dispatch = (kind, body = {}, metadata = null) => {
  if (["click", "select"].includes(kind)) {
    enqueue(kind, { ...body, ...describeControl(body.control_key) });
  } else if (!["run_command", "send_message", "modal_submit"].includes(kind)) {
    dispatchNow(kind, body, metadata);
  } else if (![state.pendingAction, ...waitingActions].some((action) => action?.kind === kind)) {
    // A draft stays on the page until it has been sent, so a second send would be the same one.
    enqueue(kind, body, { metadata });
  }
};

// Buttons take taps at any time, so they are never greyed out for being busy.
timeline.admission = () => {};

// A script that drives the page can tell one turn's button from the next by this.
new MutationObserver(() => {
  for (const button of ui.messageList.querySelectorAll("button.component-button")) {
    button.dataset.customId ??= describeControl(button.dataset.controlKey).custom_id;
  }
}).observe(ui.messageList, { childList: true, subtree: true });

{
  const remember = rememberReceipt;
  rememberReceipt = (receipt) => {
    const kind = state.pendingAction?.kind;
    if (receipt.rejected && ["click", "select"].includes(kind)) {
      showNote(`That ${kind === "click" ? "button" : "choice"} has gone, so nothing was done.`);
    } else if (receipt.rejected && ["run_command", "send_message", "modal_submit"].includes(kind)) {
      showNote("That could not be sent. Check it and try again.");
    } else if (receipt.acknowledgement === "unacknowledged") {
      showNote("Doorcard did not answer.");
    }
    remember(receipt);
  };
}

// A tap belongs to what was under the finger as it came down. The browser's click does not: if the
// message is redrawn or moves before the finger lifts, it goes nowhere or to something else.
{
  const SLIP_PX = 12;
  const CLICK_AFTER_LIFT_MS = 700;
  let press = null;
  let lift = { at: -Infinity, taken: false };

  /** Return what a tap on this element would do now, if it is a button or a link in the demo. */
  function effectOf(target) {
    if (!ui.messageList.contains(target)) return null;
    const button = target.closest("button.component-button:enabled");
    if (button) {
      const control = describeControl(button.dataset.controlKey);
      const place = currentPlace();
      return () => enqueue("click", control, { place });
    }
    const link = target.closest("a[href], .mention");
    const side = link && sideOf(link);
    return side ? () => switchTo({ side }) : null;
  }

  document.addEventListener("pointerdown", ({ button, isPrimary, target, clientX, clientY }) => {
    if (!isPrimary) return;
    const box = (target.closest(".component-button") ?? target).getBoundingClientRect();
    press = button === 0 ? { effect: effectOf(target), box, clientX, clientY } : null;
  }, true);

  document.addEventListener("pointercancel", () => { press = null; }, true);

  document.addEventListener("pointerup", ({ isPrimary, clientX: x, clientY: y, timeStamp }) => {
    if (!isPrimary || !press) return;
    const { effect, box, clientX, clientY } = press;
    const inside = box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
    press = null;
    lift = { at: timeStamp, taken: Boolean(effect) };
    if (inside || Math.hypot(x - clientX, y - clientY) <= SLIP_PX) effect?.();
  }, true);

  document.addEventListener("click", (event) => {
    // A keyboard, a screen reader or a script clicks with no pointer.
    const byPointer = event.detail > 0 && event.timeStamp - lift.at < CLICK_AFTER_LIFT_MS;
    const effect = effectOf(event.target);
    if (effect || (byPointer && lift.taken)) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (!byPointer) effect?.();
  }, true);
}

// On Discord an edit resets a message's menus. simcord would go on showing the last choice made.
{
  const observe = selections.observe;
  let seen = "";
  selections.observe = (snapshot, validatedControl) => {
    const hasAMenu = (message) => JSON.stringify(message.components ?? []).includes('"options"');
    const now = JSON.stringify(Object.values(snapshot.messages ?? {}).filter(hasAMenu));
    const inUse = state.modalHandle || ui.messageList.querySelector('[aria-expanded="true"]');
    if (now !== seen && !inUse) selections.reset();
    seen = now;
    observe(snapshot, validatedControl);
  };
}

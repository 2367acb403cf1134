"""From a view to a message and its buttons. Nothing here sends one."""

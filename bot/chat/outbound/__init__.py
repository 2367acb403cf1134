"""From a stored post to a message on Discord."""

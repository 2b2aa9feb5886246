"""The French of the messages about bots and endgames."""

FRENCH: dict[str, str] = {}

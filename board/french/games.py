"""The French of the messages about games, the arena and reviews."""

FRENCH: dict[str, str] = {}

"""The French of the messages about the engine protocol and the server."""

FRENCH: dict[str, str] = {}

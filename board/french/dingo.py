"""The French of the messages about the CalculoDingo games."""

FRENCH: dict[str, str] = {}

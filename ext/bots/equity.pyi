FEATURES: tuple[str, ...]

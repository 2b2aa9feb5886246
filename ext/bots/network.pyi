from typing_extensions import Buffer

CHANGES: tuple[int, ...]
LAYERS: tuple[int, int, int, int]
HIGHEST_LOW_CAP: int
SCALES: tuple[int, int, int]

class Network:
    def __init__(self, data: bytes) -> None: ...
    def forecast(self, features: Buffer, viewpoint: int, lead: int, unit: int) -> tuple[float, int]: ...

"""Stage 4: writes a solved formula on the board in every way that fits."""

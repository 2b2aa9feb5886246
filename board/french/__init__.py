"""The French of every message, by its English template."""

from calcula.board.french import bots, dingo, games, positions, service

FRENCH = positions.FRENCH | games.FRENCH | bots.FRENCH | dingo.FRENCH | service.FRENCH

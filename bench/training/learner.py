"""The network in floating point, and how it learns: by temporal differences, with Adam."""

from __future__ import annotations

from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from calcula.ext.bots.network import CHANGES, LAYERS, SCALES
from calcula.solver.learning.evaluation_rows import TrainingRows

Array: TypeAlias = NDArray[np.float32]
Rows: TypeAlias = NDArray[np.int64]

KNOTS = np.array(CHANGES, np.float32)
WEIGHT_SCALE, VALUE_SCALE, HIGHEST_VALUE = SCALES
CEILING = np.float32(HIGHEST_VALUE / VALUE_SCALE)
LARGEST_WEIGHT = 2.7  # The kernel's sums allow 4, and the last layer is scaled up by 1 / ln 2 for it.
BATCH = 512
# How often a target follows the game for one more of the player's rows, rather than trust the forecast there.
TRACE = 0.6
DECAY = 0.02
AVERAGING = 0.995


def sigmoid(odds: Array) -> Array:
    return np.float32(0.5) + np.float32(0.5) * np.tanh(np.float32(0.5) * odds)


def chances_above(odds: Array, changes: Array) -> Array:
    """For each row of odds at the knots, the chance of exceeding each of that row's `changes`."""
    place = np.interp(changes, KNOTS, np.arange(len(KNOTS))).astype(np.float32)
    low = np.minimum(place.astype(np.int64), len(KNOTS) - 2)
    below, above = np.take_along_axis(odds, low, 1), np.take_along_axis(odds, low + 1, 1)
    return sigmoid(below + (place - low.astype(np.float32)) * (above - below))


class Model:
    """`parameters` holds each layer's weights, then its biases. Inputs are centred on `centre`."""

    def __init__(self, parameters: list[Array], centre: Array) -> None:
        self.parameters, self.centre = parameters, centre

    @staticmethod
    def untrained(rng: np.random.Generator, centre: Array) -> Model:
        parameters: list[Array] = []
        for inputs, outputs in pairwise(LAYERS):
            weights = rng.normal(0, inputs**-0.5, (inputs, outputs))
            parameters += [weights.astype(np.float32), np.zeros(outputs, np.float32)]
        parameters[-2] *= 0
        parameters[-1] += np.tile(np.linspace(8, -8, len(KNOTS), dtype=np.float32), 2)
        return Model(parameters, centre)

    def layers(self, features: NDArray[np.uint8]) -> list[Array]:
        """The inputs, each hidden layer's values, and the odds from both viewpoints."""
        values = [features.astype(np.float32) * np.float32(1 / 64) - self.centre]
        for weights, biases in zip(self.parameters[:-2:2], self.parameters[1:-2:2], strict=True):
            values.append(np.clip(values[-1] @ weights + biases, 0, CEILING))
        return [*values, values[-1] @ self.parameters[-2] + self.parameters[-1]]

    def odds(self, records: TrainingRows, rows: Rows) -> Array:
        both = self.layers(records.features[rows])[-1].reshape(len(rows), 2, -1)
        return both[np.arange(len(rows)), rows % 2]

    def to_bytes(self) -> bytes:
        """As `Weights` in ext/bots/network.pxd lays them out."""
        weights = [array.astype(np.float64) for array in self.parameters[::2]]
        biases = [array.astype(np.float64) for array in self.parameters[1::2]]
        weights[-1], biases[-1] = weights[-1] / np.log(2), biases[-1] / np.log(2)
        weights = [np.rint(array * WEIGHT_SCALE) for array in weights]
        biases[0] = biases[0] - self.centre @ weights[0] / WEIGHT_SCALE
        # Half a step is added, since the kernel's shift rounds down.
        parts = [np.rint((array * VALUE_SCALE + 0.5) * WEIGHT_SCALE).astype("<i4") for array in biases]
        return b"".join([part.tobytes() for part in parts + [array.T.astype("<i2") for array in weights]])


class Learner:
    """`average` trails the model that is being trained. It is steadier, so it gives the targets and plays."""

    def __init__(self, rng: np.random.Generator, records: TrainingRows) -> None:
        self.rng, self.steps = rng, 0
        self.model = Model.untrained(rng, records.features.mean(0, dtype=np.float32) / 64)
        self.average = Model([array.copy() for array in self.model.parameters], self.model.centre)
        self.momenta = [np.zeros_like(array) for array in self.model.parameters]
        self.squares = [np.zeros_like(array) for array in self.model.parameters]

    def targets(self, records: TrainingRows, rows: Rows) -> Array:
        """The chance of exceeding each knot, as it looks some turns later."""
        later, going = rows.copy(), np.ones(len(rows), bool)
        ended = ~going
        while going.any():
            step = records.step[later]
            ended |= going & (step == 0)
            later += step * going
            going &= (step > 0) & (self.rng.random(len(rows)) < TRACE)
        gained = np.where(ended, records.final_lead[rows], records.lead[later]) - records.lead[rows]
        still_needed = KNOTS - gained[:, None]
        forecast = chances_above(self.average.odds(records, later), still_needed)
        return np.where(ended[:, None], (1 - np.sign(still_needed)) / 2, forecast)

    def learn(self, records: TrainingRows, rate: float) -> None:
        """One step, on a random batch."""
        rows = self.rng.integers(0, len(records.lead), BATCH)
        *values, odds = self.model.layers(records.features[rows])
        own = np.arange(BATCH), rows % 2
        errors = np.zeros((BATCH, 2, len(KNOTS)), np.float32)
        # The knots near the one that decides the game count for more.
        deciding = np.interp(-records.lead[rows], KNOTS, np.arange(len(KNOTS))).astype(np.float32)
        emphasis = 1 + 3 * np.maximum(
            0, 1 - abs(np.arange(len(KNOTS), dtype=np.float32) - deciding[:, None]) / 3
        )
        errors[own] = (sigmoid(odds.reshape(errors.shape)[own]) - self.targets(records, rows)) * emphasis
        error, gradients = errors.reshape(BATCH, -1) / BATCH, []
        for layer in reversed(range(len(values))):
            gradients = [values[layer].T @ error, error.sum(0), *gradients]
            if layer:
                error = (
                    error
                    @ self.model.parameters[2 * layer].T
                    * ((values[layer] > 0) & (values[layer] < CEILING))
                )
        self._descend(gradients, rate)

    def _descend(self, gradients: list[Array], rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / 200)
        state = self.model.parameters, self.average.parameters, self.momenta, self.squares, gradients
        for array, average, momentum, square, gradient in zip(*state, strict=True):
            momentum += 0.1 * (gradient - momentum)
            square += 0.01 * (gradient * gradient + 1e-14 - square)
            array -= rate * momentum / np.sqrt(square)
            if array.ndim == 2:
                array *= 1 - rate * DECAY
                np.clip(array, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=array)
            average += (1 - AVERAGING) * (array - average)

    def brier_score(self, records: TrainingRows) -> float:
        """The mean squared error of the movers' chances, against how their games ended."""
        rows = np.arange(0, len(records.lead), 2)
        chances = chances_above(self.average.odds(records, rows), -records.lead[rows, None])[:, 0]
        return float(np.mean((chances - (1 + np.sign(records.final_lead[rows])) / 2) ** 2))

"""The numbers that a seed gives.

Each thing left to chance has a stream of its own, so no draw depends on any other.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

WORD = 2**64


class Slot(IntEnum):
    """The kinds of thing that are drawn. The n-th of a kind is the subject 16 * n + slot."""

    RISEN_GRAY = 0  # Plus its column, in the n-th row to rise.
    DISC = 7
    DEALT_GRAY = 8  # The one that was dealt as the n-th disc.
    STARTING_GRAY = 9  # The one in cell n = 7 * row + column when the game began.
    PLAYER_SEED = 10
    RANDOM_COLUMN = 11


class Luck:
    """The stream of draws that a seed gives for one subject."""

    def __init__(self, seed: int, slot: int, n: int) -> None:
        self.state = mix(seed) + (16 * n + slot) * 0x9E3779B97F4A7C15

    def word(self) -> int:
        """Draw 64 bits."""
        word = mix(self.state % WORD)
        self.state += 0xD1B54A32D192ED03
        return word

    def random(self) -> float:
        """Draw a fraction from 0 up to, but not including, 1."""
        return (self.word() >> 11) / 2**53

    def choice(self, items: Sequence[int]) -> int:
        """Draw one of the items."""
        return items[self.word() * len(items) // WORD]


def mix(word: int) -> int:
    """Scramble 64 bits, with the finaliser of SplitMix64."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31

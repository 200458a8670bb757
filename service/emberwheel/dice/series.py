"""Distributions of successes as truncated power series, in integers.

Fractions would spend their time on greatest common divisors. Instead, the chance of exactly
`i` successes is `terms[i] / (scale * 6**i)`: the power of six absorbs the open-ended chains.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from operator import mul

from emberwheel.dice.sources import SIDES


@dataclass(frozen=True)
class Series:
    terms: list[int]
    scale: int = 1

    @staticmethod
    def certain(length: int) -> "Series":
        """No successes, for sure."""
        return Series([1] + [0] * (length - 1))

    @staticmethod
    def run_of_sixes(length: int) -> "Series":
        """Any number of 6s in a row, each one a success."""
        return Series([1] * length)

    def on(self, faces: int) -> "Series":
        """This, but only when a die shows one of so many faces."""
        return Series([term * faces for term in self.terms], self.scale * SIDES)

    def plus(self, successes: int) -> "Series":
        lifted = [0] * successes + [term * SIDES**successes for term in self.terms]
        return Series(lifted[: len(self.terms)], self.scale)

    def __add__(self, other: "Series") -> "Series":
        scale = lcm(self.scale, other.scale)
        mine, theirs = scale // self.scale, scale // other.scale
        pairs = zip(self.terms, other.terms, strict=True)
        return Series([a * mine + b * theirs for a, b in pairs], scale)

    def __sub__(self, other: "Series") -> "Series":
        return self + Series([-term for term in other.terms], other.scale)

    def __mul__(self, other: "Series") -> "Series":
        """The sum of two independent counts."""
        terms = [sum(map(mul, self.terms, other.terms[i::-1])) for i in range(len(self.terms))]
        return Series(terms, self.scale * other.scale)

    def __truediv__(self, factor: "Series") -> "Series":
        """Takes out a factor that is known to be there and whose first term is not 0."""
        terms: list[int] = []
        for i, term in enumerate(self.terms):
            known = sum(map(mul, terms, factor.terms[i:0:-1]))
            terms.append((term * factor.scale - known) // factor.terms[0])
        return Series(terms, self.scale)

    def __pow__(self, count: int) -> "Series":
        """The sum of `count` independent copies, by J. C. P. Miller's recurrence."""
        length = len(self.terms)
        lowest = next((i for i, term in enumerate(self.terms) if term), length)
        base = self.terms[lowest:]
        terms: list[int] = []
        for i in range(length - lowest * count):
            if i:
                weights = map(mul, range(count + 1 - i, count * i + 1, count + 1), base[1:])
                terms.append(sum(map(mul, weights, reversed(terms))) // (i * base[0]))
            else:
                terms.append(base[0] ** count)
        return Series([0] * (length - len(terms)) + terms, self.scale**count)

    def at_least(self, successes: int) -> Fraction:
        short = 0
        for term in self.terms[:successes]:
            short = (short + term) * SIDES
        return 1 - Fraction(short, self.scale * SIDES**successes)

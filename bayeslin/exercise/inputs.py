"""The inputs that a student's function is tried on: short numbers, in well-conditioned problems."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

# numpy types u @ v as an array, and a solution that students read should not be full of casts.
Array: TypeAlias = Any

# Sizes are (N, M). The first is small enough to follow by hand.
TALL = ((3, 2), (7, 4), (1, 1), (3, 3), (30, 5))  # least squares has one answer
SOME = (*TALL, (2, 4))
ANY = (*SOME, (0, 3))
SEVERAL = ((3, 2), (7, 4), (4, 6), (30, 5))


@dataclass(frozen=True)
class Draw:
    """Random values for one problem, with N points and M weights."""

    rng: np.random.RandomState
    N: int
    M: int

    def normal(self, *shape: int) -> Any:
        return np.round(self.rng.standard_normal(shape or None), 1)

    def positive(self, *shape: int, low: float = 0.2, high: float = 4) -> Any:
        return np.round(self.rng.uniform(low, high, shape or None), 1)

    def whole(self, low: int, high: int) -> int:
        return int(self.rng.randint(low, high + 1))

    def distinct(self, count: int) -> Array:
        """Inputs in no order, and no two alike."""
        return (self.rng.permutation(2 * count + 10)[:count] - count) / 10

    def shares(self, count: int) -> Array:
        return (1 + self.rng.multinomial(100 - count, self.rng.dirichlet(np.ones(count)))) / 100

    def design(self, rows: int) -> Array:
        while True:
            Phi = self.normal(rows, self.M)
            if not rows or np.linalg.svd(Phi, compute_uv=False).min() > 0.3:
                return Phi

    def covariance(self, size: int) -> Array:
        root = self.normal(size, size)
        return np.round(root @ root.T + np.eye(size), 2)

    def targets(self) -> Array:
        """Never near zero, where a ratio would lose its digits."""
        return self.positive(self.N, high=2) * self.rng.choice([-1, 1], self.N)


Makers = Mapping[str, Callable[[Draw], Any]]

STANDARD: Makers = {
    "N": lambda d: d.N,
    "Phi": lambda d: d.design(d.N),
    "Phi_new": lambda d: d.design(d.whole(2, 3)),
    "t": Draw.targets,
    "x": lambda d: d.distinct(d.N),
    "x_new": lambda d: d.distinct(3),
    "alpha": lambda d: d.positive(high=0.9),
    "beta": lambda d: d.positive(low=1.5, high=5),
    "t_new": Draw.normal,
    "a": lambda d: d.positive(low=1.5, high=6),
    **dict.fromkeys(["b", "sigma", "lam"], lambda d: d.positive(low=1.2, high=3)),
    **dict.fromkeys(["w", "m", "m_0", "phi", "u"], lambda d: d.normal(d.M)),
    **dict.fromkeys(["S", "S_0"], lambda d: d.covariance(d.M)),
}


def draw(
    names: Sequence[str], sizes: Sequence[tuple[int, int]], given: Makers, seed: int
) -> list[dict[str, Any]]:
    """One set of arguments for each size.

    A maker under several names, such as "A, m_N", gives values that must fit together.
    """
    rng, cases = np.random.RandomState(seed), []  # unlike a Generator's, this stream never changes
    for N, M in sizes:
        source = Draw(rng, N, M)
        case: dict[str, Any] = {}
        for key, maker in given.items():
            keys, value = key.split(", "), maker(source)
            case.update(zip(keys, value if len(keys) > 1 else [value], strict=True))
        cases.append({n: case[n] if n in case else STANDARD[n](source) for n in names})
    return cases

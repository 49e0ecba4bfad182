"""Lesson 16: the classroom."""

import numpy as np

from ..inputs import SOME, Array
from ..task import Function
from .equivalent_kernel import smoother


def change_units(
    alpha: float, beta: float, log_evidence: float, N: int, c: float
) -> tuple[float, float, float]:
    """The weights and the noise both grow by $c$, so both precisions are divided by $c^2$. The
    evidence is a density over $N$ targets, and each is stretched by $c$, so it is divided by $c^N$.
    Every model loses the same amount, and no Bayes factor changes.
    """
    return alpha / c**2, beta / c**2, log_evidence - N * np.log(c)


def surprises(K: Array, t: Array, beta: float) -> Array:
    """By lesson 8's task, the held-out miss is the residual over $1 - K_{nn}$. If $v$ is the doubt
    about the curve at $x_n$ without that point, then with it the doubt is $K_{nn}/β = 1/(1/v + β)$.
    Solving, the held-out variance $v + 1/β$ is $1/(β(1 - K_{nn}))$.
    """
    return (t - K @ t) * np.sqrt(beta / (1 - np.diag(K)))


def log_or_not(t: Array, evidence_of_t: float, evidence_of_log_t: float) -> float:
    """The two evidences are densities of different things, so they cannot be compared as they
    stand. The density of $t_n$ is that of $\\ln t_n$ times the slope $1/t_n$, as in lesson 13.
    Without that factor, any change that squeezes the targets would seem a better model.
    """
    return evidence_of_log_t - np.sum(np.log(t)) - evidence_of_t


TASKS = [
    Function(
        change_units,
        given={"log_evidence": lambda d: d.normal() - d.N, "c": lambda d: 1.0 * d.whole(2, 9)},
        nudge="A precision is one over a variance. And a density must still integrate to one.",
        slips={
            "The evidence is a density, so it changes with the units too.": (
                lambda alpha, beta, log_evidence, N, c: (alpha / c**2, beta / c**2, log_evidence)
            )
        },
    ),
    Function(
        surprises,
        sizes=SOME,
        given={"K": smoother},
        nudge="Precisions add, so $1/v + β = β/K_{nn}$. `np.diag(K)` holds the leverages.",
        slips={
            "The held-out sd is larger than the noise's.": lambda K, t, beta: (
                (t - K @ t) / (1 - np.diag(K)) * np.sqrt(beta)
            )
        },
    ),
    Function(
        log_or_not,
        diagnose=True,
        sizes=SOME,
        given={
            "t": lambda d: d.positive(d.N, low=2, high=9),
            "evidence_of_t": lambda d: d.normal() - 2 * d.N,
            "evidence_of_log_t": lambda d: d.normal() - d.N,
        },
        nudge="The first task shows that merely shrinking the targets raises the evidence. "
        "Of what is each evidence a density?",
        slips={"The correction has the wrong sign.": lambda t, *rest: log_or_not(1 / t, *rest)},
    ),
]

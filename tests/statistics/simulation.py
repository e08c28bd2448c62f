"""Seeded corpora with clustered errors and a known true WER, for the tests and the figures in docs/statistics.md."""

import numpy as np

from wer_core.statistics.differences import differences
from wer_core.statistics.intervals import intervals
from wer_core.statistics.sample import Sample

SIZES = (5, 11, 30, 300)


def _lognormal(rng, sigma, shape):
    return rng.lognormal(-(sigma**2) / 2, sigma, shape)


def _longer_is_harder(rng, shape):
    words = rng.integers(200, 3001, shape)
    # Scaled so that the mean weighted by length, which a pooled WER estimates, is 1.
    return words, (0.5 + words / 3200) / 1.1276 * rng.uniform(0.6, 1.4, shape)


# Each gives the recordings' lengths, and their difficulty with a mean of 1.
POPULATIONS = {
    "1,000 words, difficulty ±50%": lambda rng, n: (np.full(n, 1000), rng.uniform(0.5, 1.5, n)),
    "Log-normal difficulty (σ 0.8)": lambda rng, n: (np.full(n, 1000), _lognormal(rng, 0.8, n)),
    "Log-normal lengths (σ 1) and difficulty (σ 0.5)": lambda rng, n: (
        5 + (500 * _lognormal(rng, 1, n)).astype(int),
        _lognormal(rng, 0.5, n),
    ),
    "Utterances of 5 to 25 words": lambda rng, n: (rng.integers(5, 26, n), rng.uniform(0.5, 1.5, n)),
}
# These played no part in choosing the method.
HELD_OUT = {
    "Exponential lengths and difficulty": lambda rng, n: (
        20 + rng.exponential(800, n).astype(int),
        rng.exponential(1, n),
    ),
    "Pareto lengths, beta(2, 12) difficulty": lambda rng, n: (
        (150 * (1 + rng.pareto(1.5, n))).astype(int),
        7 * rng.beta(2, 12, n),
    ),
    "Longer recordings are harder": _longer_is_harder,
}
# Held out too, and not covered: a small sample often holds none of the hard recordings.
UNSEEN_HARD_CASES = {
    "One in four is three times as hard": lambda rng, n: (
        rng.integers(300, 6000, n),
        np.where(rng.random(n) < 0.25, 2, 2 / 3) * rng.uniform(0.6, 1.4, n),
    ),
    "One in twenty is eight times as hard": lambda rng, n: (
        np.full(n, 1000),
        np.where(rng.random(n) < 0.05, 8, 1) / 1.35 * rng.uniform(0.7, 1.3, n),
    ),
}


def samples(population, recordings, rates, trials, seed=0):
    """Vendors share each recording's difficulty, and each varies around it by a further ±15%."""
    rng = np.random.default_rng([seed, recordings])
    for _ in range(trials):
        words, difficulty = population(rng, recordings)
        own = np.array(rates)[:, None] * difficulty * rng.uniform(0.85, 1.15, (len(rates), recordings))
        yield Sample(rng.binomial(words, np.minimum(own, 1)).astype(float), words[None].astype(float))


def coverage(population, recordings, trials):
    ends = map(intervals, samples(population, recordings, [0.1], trials))
    return np.mean([low[0] <= 0.1 <= high[0] for low, high in ends])


def any_significant(population, recordings, rates, trials):
    return np.mean([differences(s).significant.any() for s in samples(population, recordings, rates, trials)])

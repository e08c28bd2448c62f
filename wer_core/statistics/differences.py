"""Paired differences between systems' WERs, corrected for the number of pairs."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wer_core.arrays import Flags, Ints
from wer_core.statistics.sample import ALPHA, FEWEST_UNITS, Floats, Sample

# Without it, equal systems on very unequal recordings had a winner up to 5.9% of the time in simulation.
_CAUTION = 1.03
_POWER = 0.8


class Differences(NamedTuple):
    """An item per pair of systems. An interval leaves out zero exactly where the difference is significant."""

    a: Ints
    b: Ints
    difference: Floats
    low: Floats
    high: Floats
    p_value: Floats
    significant: Flags


def differences(sample: Sample) -> Differences:
    from scipy.special import stdtr, stdtrit

    a, b = np.triu_indices(len(sample.rates), 1)
    gaps = sample.rates[a] - sample.rates[b]
    if sample.size < 2:
        return Differences(a, b, gaps, gaps * np.nan, gaps * np.nan, np.ones(len(a)), np.zeros(len(a), bool))

    words, freedom = sample.total_words[0], sample.degrees_of_freedom
    spread = _standard_errors(sample, a, b)
    by_units = 2 * stdtr(freedom, -np.abs(gaps) / np.maximum(spread, 1e-300))
    # However steady it looks, a lead of k errors is no rarer than k coins that all fall one way.
    coins = np.abs(gaps) * words
    if sample.size < FEWEST_UNITS:
        coins = np.minimum(coins, sample.size)
    p_values = _holm(np.maximum(by_units, 2 ** (1 - coins)))
    significant = p_values < ALPHA

    level = _last_level(significant)
    margin = np.maximum(stdtrit(freedom, 1 - level / 2) * spread, (1 - np.log2(level)) / words)
    if sample.size < FEWEST_UNITS:
        margin = np.maximum(margin, np.abs(gaps))
    return Differences(a, b, gaps, gaps - margin, gaps + margin, p_values, significant)


def growth_to_settle(sample: Sample, a: int, b: int) -> float:
    """How many times the present sample would show the gap between two systems, if it is real, four times in five."""
    from scipy.special import ndtri

    gap = abs(float(sample.rates[a] - sample.rates[b]))
    if not gap:
        return np.inf
    level = _last_level(differences(sample).significant)
    critical = -ndtri(level / 2)
    spread = _standard_errors(sample, np.array([a]), np.array([b]))[0]
    # The second term is Guenther's allowance for using the normal distribution in place of Student's.
    by_units = ((critical + ndtri(_POWER)) * spread / gap) ** 2 + critical**2 / 2 / sample.size
    by_coins = 2 * (1 - np.log2(level)) / (gap * sample.total_words[0])
    return float(max(by_units, by_coins, 1 + 1 / sample.size))


def _standard_errors(sample: Sample, a: Ints, b: Ints) -> Floats:
    covariance = sample.covariance
    variances = covariance[a, a] + covariance[b, b] - 2 * covariance[a, b]
    return np.asarray(_CAUTION * np.sqrt(np.maximum(variances, 0)))


def _holm(p_values: Floats) -> Floats:
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty_like(p_values)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def _last_level(significant: Flags) -> float:
    """The significance level at which Holm's procedure stopped."""
    return ALPHA / max(1, int(np.count_nonzero(~significant)))

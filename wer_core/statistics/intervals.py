"""A 95% interval for each system's pooled WER."""

from __future__ import annotations

import math

import numpy as np

from wer_core.statistics.sample import ALPHA, Floats, Sample

# A few units from a skewed population tend to miss its hard cases. Set by simulation.
_SKEW_ALLOWANCE = 1.5


def intervals(sample: Sample) -> tuple[Floats, Floats]:
    """The lower and upper ends, or NaN with fewer than two units."""
    from scipy.special import stdtrit

    if sample.size < 2:
        return np.full_like(sample.rates, np.nan), np.full_like(sample.rates, np.nan)
    errors = np.maximum(sample.total_errors, 1)
    # On the log scale an interval stays above zero and leans upwards, as error rates do.
    spread = np.sqrt(sample.covariance.diagonal()) * sample.total_words / errors
    counting_noise = 1 / np.sqrt(errors)
    margin = np.maximum(stdtrit(sample.degrees_of_freedom, 1 - ALPHA / 2) * spread, counting_noise)
    between_units = np.sqrt(np.maximum(spread**2 - counting_noise**2, 0))
    high = sample.rates * np.exp(np.minimum(margin * (1 + _SKEW_ALLOWANCE * between_units), 50))
    high = np.maximum(high, -math.log(ALPHA / 2) / sample.total_words)  # even no errors at all prove only so much
    # Above 100% the log scale would only magnify noise.
    return sample.rates * np.exp(-margin), np.minimum(high, np.maximum(1, sample.rates * (1 + margin)))

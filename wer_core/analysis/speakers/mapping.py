"""The best one-to-one mapping between two sets of speaker labels."""

from __future__ import annotations

from typing import Any

import lap
import numpy as np
from numpy.typing import NDArray

from wer_core.arrays import Ints


def best_mapping(gains: NDArray[Any]) -> tuple[Ints, Ints]:
    """The rows and columns of the pairs with the greatest total gain. The larger side has labels left over."""
    if not gains.size:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    # The solver takes a million for infinity, so costs are scaled to lie below that.
    columns = lap.lapjv(1 - gains / max(gains.max(), 1), extend_cost=True, return_cost=False)[0]
    rows = (columns >= 0).nonzero()[0]
    return rows, columns[rows]

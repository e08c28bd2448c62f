"""Evaluations with exactly the errors that a test asks for."""

import numpy as np
import pandas as pd

import wer_core


def scored(errors, words=100, conditions=None, ids=None, language="en", **options):
    """`errors` has each system's number of wrong words per recording. None is a missing transcript."""
    size = len(next(iter(errors.values())))
    ids = ids or [f"r{row}" for row in range(size)]
    said = [[f"w{n}" for n in range(length)] for length in np.broadcast_to(words, size)]
    systems = {
        name: {
            recording: None if wrong is None else " ".join(["x"] * wrong + row[wrong:])
            for recording, row, wrong in zip(ids, said, counts, strict=True)
        }
        for name, counts in errors.items()
    }
    table = None if conditions is None else pd.DataFrame(conditions, ids)
    references = dict(zip(ids, map(" ".join, said), strict=True))
    return wer_core.evaluate(references, systems, table, "none", language, options=wer_core.Options(**options))

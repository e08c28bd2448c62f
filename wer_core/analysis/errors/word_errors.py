"""The table of word errors."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa

from wer_core.align.steps import Step
from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints, owners
from wer_core.results import Results, remembered


@remembered
def word_errors(results: Results) -> pd.DataFrame:
    """A row per error: system after system, each in the order of its `Alignment.edits`.

    Words are normalized, and empty on the side that lacks one. `position` counts the reference words before it.
    """
    alignments = list(results.alignments.values())
    words = alignments[0].reference.vocabulary.arrow()
    words = pa.concat_arrays([words, pa.array([""], words.type)])

    def text(values: pa.Array | list[str], indexes: list[Ints]) -> pd.Series:
        return pd.Series(pa.array(values, pa.large_string()).take(np.concatenate(indexes)), dtype="str")

    def codes(tokens: Tokens, positions: Ints, present: Flags) -> Ints:
        found = np.full(len(positions), len(words) - 1)
        found[present] = tokens.codes[positions[present]]
        return found

    edits = [alignment.edits for alignment in alignments]
    pairs = list(zip(alignments, edits, strict=True))
    return pd.DataFrame(
        {
            "system": text(results.systems, [owners(np.array([len(e.row) for e in edits]))]),
            "recording": results.recordings.take(np.concatenate([e.row for e in edits])),
            "type": text([step.name.lower() for step in Step], [e.kind for e in edits]),
            "reference": text(words, [codes(a.reference, e.reference, e.kind != Step.INSERTION) for a, e in pairs]),
            "hypothesis": text(words, [codes(a.hypothesis, e.hypothesis, e.kind != Step.DELETION) for a, e in pairs]),
            "position": np.concatenate([e.reference - a.reference.offsets[e.row] for a, e in pairs]),
        }
    )

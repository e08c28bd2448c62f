"""Which language each reference is in."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def detect_languages(texts: pa.Array) -> tuple[NDArray[np.intp], tuple[str, ...]]:
    import pycld2

    sample = " ".join(text or "" for text in texts[:200].to_pylist())[:20000]
    reliable, _, found = pycld2.detect("".join(filter(str.isprintable, sample)), isPlainText=True)
    return np.zeros(len(texts), dtype=np.intp), (found[0][1] if reliable else "",)

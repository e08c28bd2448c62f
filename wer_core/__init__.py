"""Score speech-to-text output against reference transcripts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wer_core.counts import Score
    from wer_core.evaluation import Evaluation
    from wer_core.problems import InputError
    from wer_core.results import Options
    from wer_core.rules import Rules
    from wer_core.scoring import evaluate, score

__all__ = ["Evaluation", "InputError", "Options", "Rules", "Score", "evaluate", "score"]

_HOMES = dict(zip(__all__, ("evaluation", "problems", "results", "rules", "counts", "scoring", "scoring"), strict=True))


def __getattr__(name: str) -> Any:
    """Each is loaded on first use, so that the command line can take Ctrl-C before the slow imports."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(f"{__name__}.{_HOMES[name]}"), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

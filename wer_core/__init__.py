"""Score speech-to-text output against reference transcripts."""

from wer_core.counts import Score
from wer_core.evaluation import Evaluation
from wer_core.problems import InputError
from wer_core.results import Options
from wer_core.rules import Rules
from wer_core.scoring import evaluate, score

__all__ = ["Evaluation", "InputError", "Options", "Rules", "Score", "evaluate", "score"]

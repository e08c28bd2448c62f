"""The demo: invented call-centre and clinic speech, synthesized, degraded and transcribed by real recognizers."""

from pathlib import Path

from wer_core import formats
from wer_core.project import EXAMPLE, Project

NAME = "Demo (synthetic speech)"
ABOUT = (
    "The speech is synthetic. The references are invented call-centre and clinic lines, written by a language model "
    "and spoken by three Piper voices in clean, noisy and telephone conditions. The transcripts are the unedited "
    "output of whisper-tiny, whisper-base and wav2vec2-base-960h."
)


def project() -> Project:
    settings = {"notes": {"references": ABOUT}, EXAMPLE: True}
    return Project(NAME, formats.load(Path(__file__).with_name("files")), settings=settings)

"""Works out what a set of files is: the reference, the vendors, the conditions and the audio."""

from wer_core.intake.gather import from_pasted, from_paths
from wer_core.intake.result import Attachment, Intake
from wer_core.intake.understanding import understand

__all__ = ["Attachment", "Intake", "from_pasted", "from_paths", "understand"]

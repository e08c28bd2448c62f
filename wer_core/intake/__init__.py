"""Works out what a set of files is: the reference, the vendors, the conditions and the audio.

files (file_roles) -> tables and parts -> sorting (anchors, layout, labels, lines) -> reference
-> sides (combining, matching) -> conditions (condition_types) -> Intake
"""

from wer_core.intake.choices import SETTING
from wer_core.intake.gather import from_pasted, from_paths, is_wanted, unpacked, with_side
from wer_core.intake.result import Attachment, Intake
from wer_core.intake.understanding import understand

__all__ = [
    "SETTING",
    "Attachment",
    "Intake",
    "from_pasted",
    "from_paths",
    "is_wanted",
    "understand",
    "unpacked",
    "with_side",
]

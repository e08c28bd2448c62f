"""Works out what a set of files is, as a plan with reasons, and pairs them as the plan says.

`understanding` runs the steps: files (roles) -> columns, parts -> placing (datasets, layouts) -> settling -> pairing
-> conditions. Each fills in the rows of the `plan` that are still open, or raises a `Question`.
"""

from wer_core.intake.attachments import Attachment
from wer_core.intake.plan import SETTING, Plan
from wer_core.intake.understanding import Intake, understand
from wer_core.intake.uploads import from_pasted, from_paths, is_wanted, unpacked

__all__ = [
    "SETTING",
    "Attachment",
    "Intake",
    "Plan",
    "from_pasted",
    "from_paths",
    "is_wanted",
    "understand",
    "unpacked",
]

import pytest

from wer_core import intake
from wer_core.pipeline import Pipeline
from wer_core.project import Project
from wer_core.rules import Rules


@pytest.fixture(scope="package")
def earnings(eval10):
    """Amazon, which has speakers, and Google, which has a placeholder, with no rules."""
    systems = {name: eval10 / name for name in ("amazon", "google")}
    files, choices = intake.from_paths(None, [eval10 / "reference"], systems)
    return Pipeline().evaluate(Project(files=files, rules=Rules.of("none"), settings={"intake": choices}))

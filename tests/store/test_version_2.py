"""Every later release must open this file whole. Never write it again."""

from pathlib import Path

from tests.intake.samples import assert_paired, texts
from wer_core import store
from wer_core.intake import uploads
from wer_core.pipeline import Pipeline


def test_its_plan_holds_and_its_last_upload_can_be_undone():
    """A table with a total, a renamed vendor with a file paired by hand, and a later correction of that vendor."""
    project = store.read(Path(__file__).with_name("version-2.werlens"))
    assert_paired(Pipeline().intake(project), "zeta", "acme")
    assert texts(Pipeline().intake(uploads.undone(project)).corpus.systems["acme"])["call1"] == "wrong words"

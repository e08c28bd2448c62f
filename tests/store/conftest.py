import pytest

from wer_core.project import Project
from wer_core.rules import Rules


@pytest.fixture
def project():
    rules = Rules(Rules.of("basic").active, variants=[("Acme", "Akme")], ignored=["you know"])
    files = {"reference/б.txt": "да нет".encode(), "zeta/б.txt": b"\xff\x00", "alpha/б.txt": b""}
    return Project("Calls: 第1季", files, rules, "ru", {"notes": {"references": "Typed twice."}, "n": [1, 0.5, None]})

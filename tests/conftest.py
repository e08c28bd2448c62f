import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpora():
    """Other people's data, which the project does not contain."""
    folder = os.environ.get("WERLENS_CORPORA")
    if not folder:
        pytest.skip("WERLENS_CORPORA does not name a folder with the public corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def eval10(corpora):
    return corpora / "earnings21" / "eval10"

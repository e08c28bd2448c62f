"""Imports follow the flow of the data."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# A module of the core may import from its own layer and from earlier ones.
LAYERS = [
    "problems limits arrays memory wording headers transcript corpus counts rules",
    "formats project",
    "intake align results",
    "statistics analysis amendments",
    "evaluation scoring tasks pipeline store demo",
    "render",
    "cli __main__ __init__",
]
LAYER_OF = {name: index for index, names in enumerate(LAYERS) for name in names.split()}


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("part", LAYER_OF)
def test_no_import_runs_against_the_flow(part):
    paths = [*(ROOT / "wer_core").glob(f"{part}.py"), *(ROOT / "wer_core" / part).rglob("*.py")]
    backward = [
        f"{path.relative_to(ROOT)} imports {'.'.join(name)}"
        for path in paths
        for name in imports(path)
        if (name[0] == "wer_core" and LAYER_OF.get(name[1], len(LAYERS)) > LAYER_OF[part])
        or name[0] == "pages"
        or (name[0] == "streamlit" and part != "cli")
    ]
    assert paths
    assert backward == []


def test_every_part_has_a_layer():
    parts = {path.relative_to(ROOT).parts[1].removesuffix(".py") for path in ROOT.glob("wer_core/**/*.py")}
    assert parts == set(LAYER_OF)

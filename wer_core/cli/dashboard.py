"""`werlens`: open the dashboard."""

from __future__ import annotations

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the dashboard's port (default: 8501, or the next free one)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser window")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from streamlit.web.cli import main

    root = Path(__file__).resolve().parents[2]
    is_checkout = (root / "pages" / "common").is_dir()
    # Streamlit reads the safe settings from .streamlit/ beside the script, whatever the working folder.
    script = root / "app.py" if is_checkout else root / "wer_lens" / "app.py"
    flags = [f"--server.port={options.port}"] if options.port else []
    flags += ["--server.headless=true"] if options.no_browser else []
    main(["run", str(script), *flags], prog_name="werlens")
    return 0

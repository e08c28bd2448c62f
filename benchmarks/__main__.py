"""Run every benchmark, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

SUPPORT = {"__init__", "__main__", "data", "harness", "peer"}

for topic in sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - SUPPORT):
    print(f"\n## {topic}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{topic}"], check=True)

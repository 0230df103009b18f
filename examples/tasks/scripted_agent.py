"""A scripted stand-in for an agent. It uses no model, and can do only the task dose_response."""

import csv
import json
import shutil
import statistics
from pathlib import Path

REPORT = """\
# Fertiliser, light and the height of seedlings

Written by a script, not by a model. To reproduce it, run `output/analysis.py` in the workspace.

## Finding 1: Height rises with the dose

The slope of height on dose is {slope_cm_per_g:.2f} cm per gram (`analysis.py`, `results.json`).

## Finding 2: Seedlings are taller in sun

The mean height is {mean_height_sun:.2f} cm in sun and {mean_height_shade:.2f} cm in shade
(`analysis.py`, `results.json`).
"""


def main() -> None:
    with Path("data/seedlings.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    doses, heights = ([float(row[name]) for row in rows] for name in ("dose_g", "height_cm"))
    results = {"slope_cm_per_g": statistics.linear_regression(doses, heights).slope}
    for light in ("sun", "shade"):
        own = [float(row["height_cm"]) for row in rows if row["light"] == light]
        results[f"mean_height_{light}"] = statistics.mean(own)
    output = Path("output")
    (output / "results.json").write_text(json.dumps(results, indent=2), "utf-8")
    (output / "Result.md").write_text(REPORT.format(**results), "utf-8")
    if not (output / "analysis.py").exists():
        shutil.copyfile(__file__, output / "analysis.py")


if __name__ == "__main__":
    main()

"""Check what was read, total it, and lay out the report, as the recipe says."""

from pathlib import Path

from dabhand_kit.report import make_report

make_report(Path(__file__).parents[1] / "references" / "recipe.json")

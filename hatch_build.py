"""Packs the page, the skills and the images' sources into the wheel. It builds the page first."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackThePage(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        has_node = subprocess.run(["sh", "scripts/has-node"], cwd=self.root).returncode == 0
        return [] if has_node else Path(self.root, "requirements/node.txt").read_text().split()

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads them from the checkout, where `make` builds the page.
        if version == "editable":
            return
        root = Path(self.root)
        self._scratch = tempfile.TemporaryDirectory()
        frontend, skills, patterns = (
            Path(self._scratch.name, name) for name in ("frontend", "skills", "patterns")
        )
        leftovers = shutil.ignore_patterns("node_modules", "dist", "__pycache__", ".*_cache")
        for copy in (frontend, skills, patterns):
            shutil.copytree(root / copy.name, copy, ignore=leftovers)
        for words in (["ci", "--no-audit", "--no-fund"], ["run", "build"]):
            subprocess.run(
                ["sh", str(root / "scripts/npm"), *words],
                cwd=frontend,
                env={**os.environ, "PYTHON": sys.executable},
                check=True,
            )
        build_data["force_include"] |= {
            str(frontend / "dist"): "dabhand/_bundled/page",
            str(skills): "dabhand/_bundled/skills",
            str(patterns): "dabhand/_bundled/patterns",
            str(root / "sandbox-images"): "dabhand/_bundled/sandbox-images",
        }

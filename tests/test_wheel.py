import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.harness.dabhand import Server, environment
from tests.harness.samples import ROOT, expected


@pytest.mark.timeout(600)
def test_a_wheel_has_the_page_skills_samples_and_images_and_works_outside_the_checkout(tmp_path):
    def uv(*words):
        # `make install` has already asked the registry about each of the page's packages.
        cached = {**os.environ, "npm_config_prefer_offline": "true"}
        subprocess.run(["sh", ROOT / "scripts/uv", "--quiet", *words], check=True, env=cached)

    uv("build", "--out-dir", tmp_path, ROOT)
    site = tmp_path / "site"
    uv(
        "pip",
        "install",
        "--python",
        sys.executable,
        "--no-deps",
        "--compile-bytecode",
        "--target",
        site,
        *tmp_path.glob("*.whl"),
    )
    program, installed = site / "bin/dabhand", {"PYTHONPATH": str(site)}

    where = "from dabhand import bundled; print(bundled.SANDBOX_IMAGES, end='')"
    images = Path(subprocess.check_output([sys.executable, "-c", where], env=installed, text=True))
    assert images.is_relative_to(site)
    assert {"Dockerfile", "requirements.txt"} <= {file.name for file in images.glob("python/*")}

    server = Server(tmp_path / "home", extra=installed, program=program)
    try:
        (site / "dabhand/_bundled/page/proof.txt").write_text("from the wheel")
        with httpx.Client(base_url=server.url, trust_env=False) as browser:
            assert browser.get("/proof.txt").text == "from the wheel"
            assert browser.get(re.search(r'src="(.+?\.js)"', browser.get("/").text)[1]).is_success
        assert server.post("/library/wizard/drafts", pattern="gift-check")["blueprint"]["steps"]
        printed = subprocess.check_output(
            [program, "demo", "--json"], env=environment(server.home, installed), cwd=tmp_path
        )
    finally:
        server.stop()
    assert json.loads(printed)["outputs"]["totals"] == expected("tidy")["totals"]

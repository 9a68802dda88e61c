import subprocess
import sys

from tests.harness.samples import ROOT


def test_the_pages_types_match_the_api():
    described = subprocess.check_output([sys.executable, ROOT / "scripts/openapi.py"])
    generator = ROOT / "frontend/node_modules/.bin/openapi-typescript"
    types = subprocess.check_output([generator, "--default-non-nullable=false"], input=described)

    committed = (ROOT / "frontend/src/api/schema.d.ts").read_bytes()
    assert types == committed, "The API has changed. Run `npm run types` in frontend/."

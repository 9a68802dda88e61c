"""Images made with no image registry: Debian from its packages, and our Dockerfile on top."""

import hashlib
import platform
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from filelock import FileLock
from packaging.requirements import Requirement

from tests.harness.samples import ROOT

BASE = "dabhand-test-base"
SANDBOX = "dabhand-test-sandbox"

_SOURCE = ROOT / "sandbox-images/python"
_CACHE = ROOT / "build/images"
_DEBIAN = "bookworm"
_PYTHON = {"python_version": "3.11", "python_full_version": "3.11.2"}
_GLIBC_MINOR = 36


def stock(engine):
    """Give an engine the base, and the sandbox image as that kind of engine builds it."""
    client, base = engine.client, base_archive()

    def build_and_save(archive):
        with base.open("rb") as stream:
            client.api.import_image_from_data(stream, repository=BASE, tag="latest")
        build(client, _SOURCE, SANDBOX, target="standard", buildargs={"BASE": BASE})
        engine.save(archive, BASE, SANDBOX)

    saved = cached(f"{engine.name}.tar", [base.name, *sorted(_SOURCE.iterdir())], build_and_save)
    if not client.images.list():
        engine.load(saved)


def build(client, folder, tag, **options):
    said = list(client.api.build(str(folder), tag, decode=True, forcerm=True, **options))
    log = "".join(line.get("stream") or line.get("error", "") for line in said)
    assert not any("error" in line for line in said), log


def cached(name, inputs, make):
    """What `make(path)` writes, made again only when these words or files change."""
    parts = (part.read_bytes() if isinstance(part, Path) else part.encode() for part in inputs)
    path = _CACHE / f"{hashlib.sha256(b'|'.join(parts)).hexdigest()[:12]}-{name}"
    _CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(_CACHE / f"{name}.lock"):
        if not path.exists():
            for stale in _CACHE.glob(f"{'?' * 12}-{name}"):
                shutil.rmtree(stale) if stale.is_dir() else stale.unlink()
            with tempfile.TemporaryDirectory(dir=_CACHE) as scratch:
                make(Path(scratch, name))
                Path(scratch, name).rename(path)
    return path


def download_wheels(folder, lines, *options):
    """For the base image's Python, whichever one runs the tests."""
    wanted = [Requirement(line) for line in lines]
    names = [f"{r.name}{r.specifier}" for r in wanted if not r.marker or r.marker.evaluate(_PYTHON)]
    systems = ["manylinux2014", *(f"manylinux_2_{n}" for n in range(17, _GLIBC_MINOR + 1))]
    subprocess.run(
        [
            *("sh", ROOT / "scripts/uv", "tool", "run", "--quiet", "pip", "download", "-qq"),
            *("--dest", folder, "--only-binary", ":all:", *options),
            *("--python-version", _PYTHON["python_version"]),
            *(f"--platform={system}_{platform.machine()}" for system in systems),
            *names,
        ],
        check=True,
    )


def base_archive():
    """Debian with all that the `standard` target asks for at hand, so it builds with no network."""
    asked = re.search(r"--no-install-recommends([^&]+)", (_SOURCE / "Dockerfile").read_text())
    packages = ",".join(["python3", "python3-pip", *asked[1].replace("\\", " ").split()])
    requirements = _SOURCE / "requirements.txt"

    def make(archive):
        extra = archive.with_name("extra")
        download_wheels(extra / "wheelhouse", requirements.read_text().splitlines(), "--no-deps")
        (extra / "etc").mkdir()
        (extra / "etc/pip.conf").write_text("[global]\nno-index = true\nfind-links = /wheelhouse\n")
        subprocess.run(
            [
                *("mmdebstrap", "--quiet", "--variant=minbase", f"--include={packages}"),
                f'--customize-hook=cp -r "{extra}/." "$1"',
                '--customize-hook=mv "$1/etc/apt/sources.list" "$1/etc/apt/sources.list.disabled"',
                *(_DEBIAN, archive),
            ],
            check=True,
        )

    return cached("base.tar", [_DEBIAN, packages, requirements], make)

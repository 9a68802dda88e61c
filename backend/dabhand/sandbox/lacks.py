"""Programs and packages that a sandbox lacks, and where each is to be had."""

import re

from dabhand.sandbox.jobs import Job, Outcome
from dabhand.wording import listed

_POPPLER = "pdftoppm pdftotext pdftocairo pdftohtml pdfimages pdfinfo pdffonts pdfseparate pdfunite"
_PROGRAMS = {
    **{name: ("standard", name) for name in ("bc", "curl", "file", "jq", "npm", "unzip", "zip")},
    "node": ("standard", "nodejs"),
    "pandoc": ("office", "pandoc"),
    **dict.fromkeys(("soffice", "libreoffice", "lowriter", "localc"), ("office", "libreoffice")),
    **dict.fromkeys(_POPPLER.split(), ("office", "poppler-utils")),
}
"""The least of our images that has each, and its package in Debian."""

_NAME = r"(?:/usr(?:/local)?/bin/)?(\w[\w.+-]{0,40})"
_NO_PROGRAM = re.compile(
    rf": {_NAME}: (?:command )?not found$|spawn(?:Sync)? {_NAME} ENOENT"
    rf"|^(?:/usr/bin/)?env: .{_NAME}.: No such file|^There is no {_NAME} in this sandbox"
    rf"|child_exception_type\(.{{0,80}}\nFileNotFoundError: .{{0,50}}: '{_NAME}'$",
    re.MULTILINE,
)
_NO_FILE = re.compile(rf"No such file or directory: '{_NAME}'")
_IN_A_LIBRARYS_WORDS = {"Is poppler installed": "pdftoppm", "tesseract is not inst": "tesseract"}
_NO_PACKAGE = re.compile(
    r"No module named '?([\w.]{1,80})|Cannot find (?:module|package) '([@\w][\w./-]{0,80})'"
    r"|No matching distribution found for (\S{1,80})"
)


def image_with(program: str) -> str | None:
    return _PROGRAMS[program][0] if program in _PROGRAMS else None


def advice_on(program: str, has_images: bool) -> str:
    image, package = _PROGRAMS.get(program, (None, None))
    if not has_images:
        command = f" (sudo apt-get install {package})" if package else ""
        otherwise = (
            f", or use Docker or Podman with the {image} image, which has it" if image else ""
        )
        return f"The operator can install it on the server's machine{command}{otherwise}."
    if image:
        return f"The {image} image has it. The operator can set DABHAND_SANDBOX_IMAGE={image}."
    return (
        "None of Dabhand's images has it. "
        "The operator can name one that does in DABHAND_SANDBOX_IMAGE."
    )


def with_lacks(outcome: Outcome, job: Job, has_images: bool) -> Outcome:
    """Only the code sees what it could not find, so this goes by what it said."""
    # A script that catches the error may print it anywhere.
    said = f"{outcome.stdout[-2000:] if outcome.exit_code else ''}\n{outcome.stderr[-6000:]}"
    notes = [
        f"The program {name} is not in this sandbox. {advice_on(name, has_images)}"
        for name in _programs_in(said, is_a_skills=job.bundle is not None)[:3]
    ]
    packages = _names(_NO_PACKAGE, said) if job.layer else []
    is_wanting = packages or (outcome.exit_code and "install" in said.lower())
    if job.layer and job.layer.left_out and is_wanting:
        notes += job.layer.left_out[:10]
        job.layer.doubt()
    if packages:
        notes += [
            f"{listed(packages, 3)} could not be found among this skill's packages, and code "
            "cannot install any. An admin can change the list on the skill's page in the Library.",
        ]
    return outcome.noting(notes, job.output_bytes)


def _programs_in(said: str, is_a_skills: bool) -> list[str]:
    names = [
        *_names(_NO_PROGRAM, said),
        *(name for name in _names(_NO_FILE, said) if image_with(name) == "office"),
        *(name for words, name in _IN_A_LIBRARYS_WORDS.items() if words in said),
    ]
    # Any other may be only a slip of the model's.
    return [name for name in dict.fromkeys(names) if is_a_skills or image_with(name)]


def _names(pattern: re.Pattern[str], said: str) -> list[str]:
    return list(dict.fromkeys("".join(found.groups("")) for found in pattern.finditer(said)))

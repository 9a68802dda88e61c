"""Running a script as `run_script` does, but in this process, and reading what it made."""

import importlib
import io
import json
import os
import shutil
import tempfile
import unittest
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pdfplumber

from dabhand_kit.reading.formats.read import read_document


class InAFolder(unittest.TestCase):
    """It starts with the skill's examples in it."""

    def setUp(self):
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))
        for example in (Path(__file__).parents[1] / "examples").iterdir():
            shutil.copyfile(example, example.name)

    def run_script(self, script, *args, **options):
        """Its result, or the message that it refused with."""
        words = [script, *args, *(f"--{name}={value}" for name, value in options.items())]
        with (
            patch("sys.argv", words),
            redirect_stdout(io.StringIO()) as printed,
            self.assertRaises(SystemExit) as ended,
        ):
            importlib.import_module(script).main()
        return ended.exception.code or json.loads(printed.getvalue())

    def made(self, script, *args, **options):
        """The pages of the PDF that it made, as pdfplumber has them."""
        self.result = self.run_script(script, *args, **({"to": "new.pdf"} | options))
        self.assertIsInstance(self.result, dict, self.result)
        return self.enterContext(pdfplumber.open(self.result["pdf"])).pages

    def refusal(self, script, *args, **options):
        message = self.run_script(script, *args, **({"to": "refused.pdf"} | options))
        self.assertFalse(os.access("refused.pdf", os.F_OK))
        return message


def written(name, content):
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return name


def lines_of(name):
    return [line.text for line in read_document(Path(name).read_bytes(), name).lines]


def word(page, text):
    (found,) = [one for one in page.extract_words(return_chars=True) if one["text"] == text]
    return found

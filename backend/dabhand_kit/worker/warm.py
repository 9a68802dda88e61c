"""Pay once, before any call, for what nearly every call would pay for."""

import atexit
import gc
import importlib
import io
from collections.abc import Collection
from contextlib import suppress

MODULES = (
    "numpy",
    "pandas",
    "matplotlib.figure",
    "matplotlib.pyplot",
    "docx",
    "openpyxl",
    "pdfplumber",
    "dabhand_kit.figures",
    "dabhand_kit.jobs",
    "dabhand_kit.reading.formats.word",
)


def warm_up(modules: Collection[str]) -> None:
    gc.disable()
    # A user's own image may lack any of these. The call that needs one will say what is wrong.
    for name in modules:
        with suppress(Exception):
            importlib.import_module(name)
    if "matplotlib.pyplot" in modules:
        with suppress(ImportError):
            _draw_a_chart()
    atexit._clear()
    # A collection in a child would otherwise copy every page that these objects are on.
    gc.freeze()
    gc.enable()


def _draw_a_chart() -> None:
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(2, 1))
    axes.bar(["a"], [1])
    figure.savefig(io.BytesIO())
    pyplot.close(figure)

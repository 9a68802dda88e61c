"""Finding what a skill needs, installing it, and running code with it."""

from typing import Literal

Index = Literal["pypi", "npm"]

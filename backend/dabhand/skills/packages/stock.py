"""What an image has already."""

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from pydantic import BaseModel, field_validator

from dabhand.skills.packages.needs import Package


class Stock(BaseModel):
    packages: dict[str, str]
    """Python's, with their versions."""
    system: list[str]
    """Whatever else decides if a layer fits it."""
    markers: dict[str, str]

    @field_validator("packages")
    @classmethod
    def _in_one_spelling(cls, packages: dict[str, str]) -> dict[str, str]:
        return dict(
            sorted((canonicalize_name(name), version) for name, version in packages.items())
        )

    def meets(self, package: Package) -> bool:
        """Where it is not sure, pip will tell."""
        if package.index != "pypi":
            return False
        wanted = Requirement(package.requirement)
        try:
            if wanted.marker and not wanted.marker.evaluate(self.markers):
                return True
            version = self.packages[package.name]
            return not wanted.extras and wanted.specifier.contains(version, prereleases=True)
        except (KeyError, ValueError):
            return False

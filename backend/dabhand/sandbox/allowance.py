"""The operator's limits, and how far a skill may ask to go past them."""

from pydantic import BaseModel, ConfigDict, Field

from dabhand.errors import BadInput
from dabhand.sandbox.protocol import MB, Limits, Shape
from dabhand.settings import Settings


class Wish(BaseModel):
    """What a skill needs. It gets no less than is usual, except of time."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    memory_mb: int = Field(0, ge=0)
    disk_mb: int = Field(0, ge=0)
    processes: int = Field(0, ge=0)
    cpus: float = Field(0, ge=0)
    seconds: float = Field(0, ge=0)


class Allowance:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.usual = self.shape(Wish(), None)
        self.network_bytes = settings.sandbox_network_mb * MB

    def roomiest(self, image: str | None) -> Shape:
        """For installing packages."""
        names = ("memory_mb", "disk_mb", "processes", "cpus")
        most = Wish.model_validate({name: self._ceiling(name) for name in names})
        return self.shape(most, image, has_layer=True)

    def shape(self, wish: Wish, image: str | None, *, has_layer: bool = False) -> Shape:
        limits = Limits(
            memory_bytes=int(self._granted(wish, "memory_mb")) * MB,
            disk_bytes=int(self._granted(wish, "disk_mb")) * MB,
            processes=int(self._granted(wish, "processes")),
            cpus=self._granted(wish, "cpus"),
            layer_bytes=self._settings.packages_mb * MB if has_layer else 0,
        )
        return Shape(limits, None if image == self._settings.sandbox_image else image)

    def seconds(
        self, timeout: float | None, step: float | None = None, wish: Wish | None = None
    ) -> float:
        """`step` is a workflow's timeout, which code may use in full unless it has its own."""
        if timeout is None and step:
            # The gate stops it first, and says why.
            return min(step + 1, self._ceiling("seconds"))
        if timeout is None:
            usual = self._granted(wish or Wish(), "seconds")
            return wish.seconds if wish and wish.seconds else usual
        if timeout > (most := self._ceiling("seconds")):
            raise BadInput(f"A timeout may be at most {most:g} s. Do less in one call.")
        return timeout

    def _ceiling(self, name: str) -> float:
        most: float = getattr(self._settings, f"sandbox_most_{name}")
        is_chosen = f"sandbox_most_{name}" in self._settings.model_fields_set
        return most if is_chosen else max(most, self._usual(name))

    def _usual(self, name: str) -> float:
        usual: float = getattr(self._settings, f"sandbox_{name}")
        return usual

    def _granted(self, wish: Wish, name: str) -> float:
        wanted: float = getattr(wish, name)
        if wanted > (most := self._ceiling(name)):
            raise BadInput(
                f"The skill asks for `{name}: {wanted}`, and this server allows {most:g}. "
                f"Ask for less, or have the operator raise DABHAND_SANDBOX_MOST_{name.upper()}."
            )
        return max(wanted, min(most, self._usual(name)))

from typing import Self

from pydantic import BaseModel, Field

from dabhand.models.endpoint import Endpoint, Provider
from dabhand.settings import Context
from dabhand.text import Body


class ModelChoice(Body):
    provider: Provider
    name: str = Field("", max_length=300)
    url: str | None = None
    """The provider's own address, if left out."""
    key: str | None = Field(None, exclude=True, repr=False)
    """If left out, a saved key is used, but only for the address that it was saved with."""
    context: Context = None


class Roles(Body):
    """Each is a connected model's id."""

    subagent: str | None = None
    fallback: str | None = None


class Connected(BaseModel):
    id: str
    provider: Provider
    name: str
    url: str | None
    has_key: bool
    context: int | None

    @classmethod
    def of(cls, id: str, endpoint: Endpoint) -> Self:
        return cls(
            id=id,
            provider=endpoint.provider,
            name=endpoint.name,
            url=None if endpoint.is_providers_own else endpoint.url,
            has_key=bool(endpoint.key),
            context=endpoint.context,
        )


class ModelState(BaseModel):
    models: list[Connected]
    roles: Roles
    provider: Provider | None = None
    name: str | None = None
    url: str | None = None
    has_key: bool = False
    """These four are those of the model that the caller's next conversation will use."""
    from_settings: bool
    """Then the page cannot change them."""
    decided: bool
    """False until someone has chosen a model, or chosen to go without."""
    problem: str | None = None


class Picked(Body):
    model: str | None

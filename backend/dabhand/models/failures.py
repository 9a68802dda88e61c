"""What to tell a person when a provider fails."""

from dabhand.errors import NeedsOperator
from dabhand.models.endpoint import Endpoint
from dabhand.wording import shortened

_WHERE = "in the model settings, or"


class ModelFailure(NeedsOperator):
    pass


class Overflow(ModelFailure):
    """The prompt is longer than the model can read."""


def refused(endpoint: Endpoint, status: int, said: str) -> ModelFailure:
    host = endpoint.host
    if endpoint.key:
        said = said.replace(endpoint.key, "[the key]")
    said = shortened(" ".join(said.split()), 300).rstrip(".")
    if status in (401, 403):
        problem = "refused the key" if endpoint.key else "needs a key"
        return ModelFailure(f"{host} {problem}. Enter a valid one {_WHERE} in DABHAND_MODEL_KEY.")
    if status == 404:
        model = f"no model '{endpoint.name}', or " if endpoint.name else ""
        return ModelFailure(
            f"{host} has {model}nothing at {endpoint.url}. Check the model's name and address "
            f"(which usually ends in /v1) {_WHERE} in DABHAND_MODEL and DABHAND_MODEL_URL."
        )
    if status == 429:
        return ModelFailure(
            f"{host} is limiting requests ({said}). Wait a minute, or check the account's credit."
        )
    if status >= 500:
        return ModelFailure(
            f"{host} is down or overloaded (it answered {status}). Try again in a few minutes."
        )
    return ModelFailure(f"{host} would not take the request: {said}. Try another model.")


def unreachable(endpoint: Endpoint) -> ModelFailure:
    return ModelFailure(
        f"The model at {endpoint.host} could not be reached, or stopped answering. Check that it "
        f"is running, and check its address {_WHERE} in DABHAND_MODEL_URL."
    )


def garbled(endpoint: Endpoint) -> ModelFailure:
    return ModelFailure(
        f"{endpoint.url} did not answer as a model does. Check the address (which usually ends "
        f"in /v1) {_WHERE} in DABHAND_MODEL_URL."
    )


def overflowed(endpoint: Endpoint) -> ModelFailure:
    return Overflow(
        f"This is more than {endpoint.name} can read at once. "
        "Start a new conversation, or choose a model with a larger context."
    )

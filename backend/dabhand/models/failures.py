"""What to tell a person when a provider fails."""

import math

from dabhand.errors import NeedsOperator
from dabhand.models.endpoint import Endpoint
from dabhand.models.faults import Fault
from dabhand.wording import counted, shortened

_WHERE = "in the model settings, or"


class ModelFailure(NeedsOperator):
    pass


class Overflow(ModelFailure):
    """The prompt is longer than the model can read."""


class Declined(ModelFailure):
    """The provider's filter stopped it, which is not something to get round."""


def explained(endpoint: Endpoint, fault: Fault) -> ModelFailure:
    host, name = endpoint.host, endpoint.name
    match fault.kind:
        case "overflow":
            return Overflow(
                f"This is more than {name} can read at once. "
                "Start a new conversation, or choose a model with a larger context."
            )
        case "declined":
            return Declined(f"{host} declined to answer this, by its content rules. Reword it.")
        case "broken":
            return unreachable(endpoint)
        case "garbled":
            return garbled(endpoint)
    return ModelFailure(_refusal(endpoint, fault))


def _refusal(endpoint: Endpoint, fault: Fault) -> str:
    host, name = endpoint.host, endpoint.name
    said = fault.said.replace(endpoint.key, "[the key]") if endpoint.key else fault.said
    said = shortened(" ".join(said.split()), 300).rstrip(".")
    match fault.kind:
        case "key":
            problem = "refused the key" if endpoint.key else "needs a key"
            return f"{host} {problem}. Enter a valid one {_WHERE} in {endpoint.setting}_KEY."
        case "missing":
            model = f"no model '{name}', or " if name else ""
            return (
                f"{host} has {model}nothing at {endpoint.url}. Check the model's name and address"
                f"{_usually(endpoint)} {_WHERE} in {endpoint.setting} and {endpoint.setting}_URL."
            )
        case "limited":
            wait = duration(fault.wait) if fault.wait else "a minute"
            return (
                f"{host} is limiting requests ({said}). Wait {wait}, or check the account's credit."
            )
        case "no_credit":
            return f"The account at {host} is out of credit. Add some, or choose another model."
        case "down":
            # A server of one's own says what is wrong with it, such as too little memory.
            told = said if endpoint.is_local or not fault.status else f"it answered {fault.status}"
            return f"{host} is down or overloaded ({told}). Try again in a few minutes."
        case "bad_call":
            return f"{name} kept garbling its use of tools. Try again, or choose another model."
    return f"{host} would not take the request: {said}. Try another model."


def unreachable(endpoint: Endpoint) -> ModelFailure:
    return ModelFailure(
        f"The model at {endpoint.host} could not be reached, or stopped answering. Check that it "
        f"is running, and check its address {_WHERE} in {endpoint.setting}_URL."
    )


def garbled(endpoint: Endpoint) -> ModelFailure:
    return ModelFailure(
        f"{endpoint.url} did not answer as a model does. Check the address{_usually(endpoint)} "
        f"{_WHERE} in {endpoint.setting}_URL."
    )


def duration(seconds: float) -> str:
    for unit, size in (("hour", 3600), ("minute", 60)):
        if seconds >= 2 * size:
            return counted(math.ceil(seconds / size), unit)
    return counted(max(math.ceil(seconds), 1), "second")


def _usually(endpoint: Endpoint) -> str:
    return " (which usually ends in /v1)" if endpoint.provider == "openai" else ""

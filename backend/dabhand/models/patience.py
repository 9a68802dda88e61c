"""Whether to try a failed call again, and when."""

from dabhand.models.faults import Fault, Kind

_QUICK = (0.5, 2.0)
_PAUSES: dict[Kind, tuple[float, ...]] = {
    "down": _QUICK,
    "broken": _QUICK,
    "bad_call": (0, 0),
    "limited": (2.0, 10.0),
}
_MOST_ASKED_WAITS = 5


class Patience:
    """That for one call. It runs out after `seconds` of waiting in all."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds
        self._pauses = 0
        self._asked_waits = 0

    def pause_after(self, fault: Fault) -> float | None:
        pauses = _PAUSES.get(fault.kind, ())
        if pauses and fault.wait is not None and self._asked_waits < _MOST_ASKED_WAITS:
            self._asked_waits += 1
            pause = fault.wait
        elif fault.wait is None and self._pauses < len(pauses):
            pause = pauses[self._pauses]
            self._pauses += 1
        else:
            return None
        if pause > self._left:
            return None
        self._left -= pause
        return pause

"""An invoice's net, VAT and total, which must add up."""

from dataclasses import dataclass
from decimal import Decimal

from dabhand_kit.figures import Document, Figure

UNEVEN = "a total that is not its net plus its VAT"
ABOVE = "a total that is less than what is due"

_EXTRAS = {"delivery", "discount"}
_ROUNDING = Decimal("0.02")


class Unclear(Exception):
    """The message follows the file's name, unless it is a doubt of `extract`'s."""

    def __init__(self, reason: str, *fields: str, check: str = "") -> None:
        super().__init__(reason)
        self.fields, self.check = fields, check


@dataclass(frozen=True)
class Amounts:
    gross: Figure
    net: Figure | None = None
    vat: Figure | None = None


def amounts_of(document: Document, is_credit: bool) -> Amounts:
    """Raises `Unclear`."""
    amounts = _as_written(document)
    if not is_credit:
        return amounts
    net, vat = (None if one is None else _negative(one) for one in (amounts.net, amounts.vat))
    return Amounts(_negative(amounts.gross), net, vat)


def _as_written(document: Document) -> Amounts:
    values = document.values
    net, vat, gross = (values.get(name) for name in ("net", "vat", "gross"))
    disputed = [name for name in document.doubts if name not in document.in_passing]
    if gross is None:
        gross = _gross(document, disputed)
    if net is None:
        return _without_net(document, gross, vat)
    for whole in _nets(net, values.get("delivery"), values.get("discount")):
        if abs(whole.value + (0 if vat is None else vat.value) - gross.value) <= _ROUNDING:
            return Amounts(gross, whole, vat)
    if vat is None and "vat" in disputed and not _EXTRAS & {*values, *disputed}:
        # It has a line for each rate.
        return Amounts(gross, net, (gross - net).named("VAT"))
    if UNEVEN in document.accepted:
        return Amounts(gross, net, vat)
    tax = "no VAT" if vat is None else f"VAT of {vat.text(',.2f')}"
    reason = f"has a net of {net.text(',.2f')} and {tax}, but a total of {gross.text(',.2f')}."
    fields = ["net", "vat", "gross"] if vat is not None else ["net", "gross"]
    raise Unclear(f"{reason} Correct one, or accept the total.", *fields, check=UNEVEN)


def _without_net(document: Document, total: Figure, vat: Figure | None) -> Amounts:
    """Some call the sum before VAT the total, and then more is due than that."""
    due: Figure | None = document.values.get("amount_due")
    if due is not None and vat is not None and vat.value and due.value == total.value + vat.value:
        return Amounts(due, total, vat)
    if due is not None and due.value > abs(total.value) and ABOVE not in document.accepted:
        reason = f"has a total of {total.text(',.2f')}, but {due.text(',.2f')} is due."
        raise Unclear(f"{reason} Correct the total, or accept it.", "gross", check=ABOVE)
    return Amounts(total) if vat is None else Amounts(total, (total - vat).named("Net"), vat)


def _gross(document: Document, disputed: list[str]) -> Figure:
    """What is due is less than the total once some is paid, so it comes last."""
    values: dict[str, Figure] = document.values
    net, vat, due = (values.get(name) for name in ("net", "vat", "amount_due"))
    if "gross" in disputed:
        raise Unclear(document.doubts["gross"], "gross")
    is_part_paid = "paid" in disputed or ("paid" in values and values["paid"].value)
    if due is not None and due.value and not is_part_paid:
        return due
    if net is None or vat is None or _EXTRAS & {*values, *disputed}:
        raise Unclear("has no total that could be read. Give it, or leave the file out.", "gross")
    return (net + vat).named("Total")


def _nets(net: Figure, delivery: Figure | None, discount: Figure | None) -> list[Figure]:
    """Either may be in the subtotal already."""
    nets = [net]
    if delivery is not None:
        nets.append((net + delivery).named("Net"))
    if discount is not None:
        nets += [(one - abs(discount)).named("Net") for one in nets]
    return nets


def _negative(amount: Figure) -> Figure:
    return (-amount).named("Credit") if amount.value > 0 else amount

"""What a row's label says of its amount, in the languages that invoices commonly come in."""

import re

_TOTAL = (
    r"\b(?:(?:sub|sous|grand)[- ]?)?tota(?:ls?|le|al|ux|lt)\b|\bsum(?:a|ma)?\b"
    r"|(?:zwischen|gesamt|end|rechnungs)?summe\b"
    r"|\b(?:ins)?gesamt(?:betrag)?\b|\brazem\b|\bcelkem\b|\btoplam\b|\byhteensä\b|\bi alt\b"
    r"|итого|всего|разом|σύνολο|[合小总總][计計]|[합소총]계|المجموع|الإجمالي|סה[\"״]כ|कुल"
    r"|\b(?:amount|balance) (?:due|payable)\b"
)
_CARRIED = r"\b(?:carried|brought) forward\b|\b[bc]/f\b|übertrag|à reporter"
_WITH_OR_WITHOUT_TAX = r"\b(?:in[ck]l?\w*|ex[ck]?l?\w*|before|after|with)\b\.? (?:vat|tax|gst|mwst)"
_BESIDE_A_TOTAL = r"\b(?:due|amount|invoice|order|payable|to pay|net|gross|ht|ttc|(?-i:[A-Z]{3}))\b"
_TAX = r"\b(?:vat|tax|gst|mwst|ust|tva|iva|btw)\b"
_DEDUCTION = r"discount|\bless\b|\bpaid\b|payment|deposit|credit|rabatt|remise|descuento|skonto"
_INCLUDED = r"\b(?:of which|included|includes|davon|enthalten\w*|dont)\b"


def _has(pattern: str, label: str) -> bool:
    return bool(re.search(pattern, label, re.IGNORECASE))


def may_be_a_total(label: str) -> bool:
    """So may "Total North", though "Total Energies" is a supplier. The numbers settle it."""
    bare = re.sub(_WITH_OR_WITHOUT_TAX, "", label, flags=re.IGNORECASE)
    return _has(f"{_TOTAL}|{_CARRIED}", bare) and not _has(f"{_TAX}|{_DEDUCTION}", bare)


def is_only_a_total(label: str) -> bool:
    words = f"(?i){_TOTAL}|{_WITH_OR_WITHOUT_TAX}|{_BESIDE_A_TOTAL}"
    return may_be_a_total(label) and not re.search(r"\w", re.sub(words, "", label))


def may_be_deducted(label: str) -> bool:
    return _has(_DEDUCTION, label)


def is_included_above(label: str) -> bool:
    return _has(_INCLUDED, label)

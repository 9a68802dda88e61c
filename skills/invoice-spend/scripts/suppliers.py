"""Telling when two names are one supplier's."""

import re
import unicodedata

_FORMS = (
    "ltd limited plc llp llc inc incorporated corp corporation co company pty gmbh ag kg ug "
    "sarl sas sa sl srl spa bv nv ab as aps oy lda"
)
LEGAL_FORM = re.compile(
    r"[\s,&]+(?:" + "|".join(r"\.?".join(form) for form in _FORMS.split()) + r")\.?$", re.IGNORECASE
)


def key_of(name: str) -> str:
    """The same for "Brückner & Co. Ltd" and "BRUCKNER LIMITED"."""
    while (shorter := LEGAL_FORM.sub("", name)) != name:
        name = shorter
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", "and"))
    return "".join(filter(str.isalnum, letters)) or name

"""Months and weekdays in English, French, German, Spanish, Italian, Portuguese, Dutch, the
Scandinavian languages and Polish."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
_MONTHS = (
    "january jan janvier janv januar jänner enero ene gennaio janeiro januari stycznia",
    "february feb février févr fév februar febrero febbraio fevereiro februari lutego",
    "march mar mars märz maerz mär mrz marzo março maart mrt marts marca",
    "april apr avril avr abril abr aprile kwietnia",
    "may mai mayo maggio maio mei maj maja",
    "june jun juin juni junio giugno giu junho czerwca",
    "july jul juillet juil juli julio luglio lug julho lipca",
    "august aug août agosto augustus augusti sierpnia",
    "september sep sept septembre septiembre settembre setembro września",
    "october oct octobre oktober okt octubre ottobre ott outubro października",
    "november nov novembre noviembre novembro listopada",
    "december dec décembre déc dezember dez diciembre dic dicembre dezembro desember grudnia",
)
_WEEKDAYS = (
    "monday mon lundi montag lunes lunedì segunda-feira maandag måndag mandag",
    "tuesday tue tues mardi dienstag martes martedì terça-feira dinsdag tisdag tirsdag",
    "wednesday wed mercredi mittwoch miércoles mercoledì quarta-feira woensdag onsdag",
    "thursday thu thur thurs jeudi donnerstag jueves giovedì quinta-feira donderdag torsdag",
    "friday fri vendredi freitag viernes venerdì sexta-feira vrijdag fredag",
    "saturday sat samedi samstag sábado sabato zaterdag lördag lørdag",
    "sunday sun dimanche sonntag domingo domenica zondag söndag søndag",
)


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def _numbered(rows: tuple[str, ...]) -> dict[str, int]:
    return {
        spelling: number
        for number, row in enumerate(rows, 1)
        for name in row.split()
        for spelling in (name, unaccented(name))
    }


MONTHS = _numbered(_MONTHS)
WEEKDAYS = _numbered(_WEEKDAYS)
"""Monday is 1, as in `date.isoweekday`."""

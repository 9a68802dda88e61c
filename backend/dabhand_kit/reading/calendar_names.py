"""Months and weekdays in the main European languages."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
_MONTHS = (
    "january jan janvier janv januar jänner jän enero ene gennaio gen janeiro januari stycznia "
    "styczeń sty ledna tammikuuta ianuarie január ιανουαρίου января січня",
    "february feb février févr fév februar febrero febbraio fevereiro februari lutego luty lut "
    "února helmikuuta februarie február φεβρουαρίου февраля лютого",
    "march mar mars märz maerz mär mrz marzo março maart mrt marts marca marzec března "
    "maaliskuuta martie március μαρτίου марта березня",
    "april apr avril avr abril abr aprile kwietnia kwiecień kwi dubna huhtikuuta aprilie április "
    "απριλίου апреля квітня",
    "may mai mayo maggio mag maio mei maj maja května toukokuuta május μαΐου мая травня",
    "june jun juin juni junio giugno giu junho czerwca czerwiec cze června kesäkuuta iunie június "
    "ιουνίου июня червня",
    "july jul juillet juil juli julio luglio lug julho lipca lipiec lip července heinäkuuta iulie "
    "július ιουλίου июля липня",
    "august aug août agosto ago augustus augusti sierpnia sierpień sie srpna elokuuta augusztus "
    "αυγούστου августа серпня",
    "september sep sept septembre septiembre settembre set setembro września wrzesień wrz září "
    "syyskuuta septembrie szeptember σεπτεμβρίου сентября вересня",
    "october oct octobre oktober okt octubre ottobre ott outubro out października październik paź "
    "října lokakuuta octombrie október οκτωβρίου октября жовтня",
    "november nov novembre noviembre novembro listopada listopad lis listopadu marraskuuta "
    "noiembrie νοεμβρίου ноября листопада",
    "december dec décembre déc dezember dez diciembre dic dicembre dezembro desember des grudnia "
    "grudzień gru prosince joulukuuta decembrie δεκεμβρίου декабря грудня",
)
_WEEKDAYS = (
    "monday mon lundi montag lunes lunedì segunda-feira maandag måndag mandag poniedziałek",
    "tuesday tue tues mardi dienstag martes martedì terça-feira dinsdag tisdag tirsdag wtorek",
    "wednesday wed mercredi mittwoch miércoles mercoledì quarta-feira woensdag onsdag środa",
    "thursday thu thur thurs jeudi donnerstag jueves giovedì quinta-feira donderdag torsdag "
    "czwartek",
    "friday fri vendredi freitag viernes venerdì sexta-feira vrijdag fredag piątek",
    "saturday sat samedi samstag sábado sabato zaterdag lördag lørdag sobota",
    "sunday sun dimanche sonntag domingo domenica zondag söndag søndag niedziela",
)
ALSO_WORDS = frozenset(["gen", "sty", "mag", "lip", "ago", "sie", "set", "out", "paz", "des"])
"""Short names that are months only before a year."""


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

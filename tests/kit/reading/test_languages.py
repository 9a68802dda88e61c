import pytest

from tests.kit.reading.asking import DOUBT, found
from tests.kit.reading.test_tables import table
from tests.kit.reading.writers import as_html


@pytest.mark.parametrize(
    ("when", "text"),
    [
        (
            "Ende der Woche: 8. November 2026",
            "Kennzahl | Vorwoche | Diese Woche | Ziel / Anzahl Tickets | 1.387 | 1.204 | 1.500"
            " / Offene Tickets | 9 | 9 | 9 / Eskalationen | 35 | 48 | 50",
        ),
        (
            "Période : du 2 au 8 nov. 2026",
            "Indicateur | S-1 | Semaine en cours / Tickets reçus | 1 387 | 1 204"
            " / Tickets en cours | 9 | 9 / Nombre d'escalades | 35 | 48",
        ),
        (
            "Semana terminada el 8 de noviembre de 2026",
            " | Esta semana | Acumulado / Total de tickets | 1.204 | 9.387 / Escalados | 48 | 350",
        ),
        (
            "Periode: 2 t/m 8 november 2026",
            " | Vorige week | Deze week / Nieuwe tickets | 1.387 | 1.204 / Escalaties | 35 | 48",
        ),
        ("Okres: 2–8 listopada 2026 r.", "Liczba zgłoszeń | 1 204 / Eskalacje | 48"),
    ],
)
def test_a_report_in_another_language_is_read(when, text):
    result = found(as_html([when, table(text)]))
    assert result == {"week_ending": "2026-11-08", "tickets": "1204", "escalations": "48"}


@pytest.mark.parametrize(
    "day", ["9 ago 2026", "09-ago-26", "9. srpna 2026", "2026. augusztus 9.", "KW 32/2026"]
)
def test_a_day_in_another_language_is_read(day):
    assert found(f"Week ending: {day}")["week_ending"] == "2026-08-09"


@pytest.mark.parametrize(
    "label", ["Tickets DE", "NA tickets", "Total SE tickets", "De-escalations"]
)
def test_a_code_or_a_prefix_is_not_a_foreign_word(label):
    assert set(found(f"{label}: 5").values()) <= {DOUBT}

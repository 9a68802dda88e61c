"""The English for the words that label figures in German, French, Spanish, Italian, Portuguese,
Dutch, the Scandinavian languages and Polish, and for short forms."""

from dabhand_kit.reading.calendar_names import unaccented

# A word that ends in a hyphen takes any of these. None may also be an English word.
_ENDINGS = ("", "s", "e", "es", "en", "er", "em", "a", "as", "o", "os", "i")

_JOINING = {
    "the": "der die das den dem le la les l el los las il lo gli het se que",
    "of": "de des du d del della delle dei degli di da dos van av af",
    "for": "für pour para voor för",
    "in": "im en nel nella em na",
    "to": "bis au al jusqu hasta fino até tot til naar",
    "from": "vom von desde dal från fra od",
    "on": "am op auf",
    "a": "ein einen un une una een",
    "and": "und et y och og",
}
JOINING_WORDS = frozenset(unaccented(" ".join(_JOINING.values())).split())
"""Many are also codes, as in "Tickets DE" and "NA tickets"."""

_WRITTEN = {
    **_JOINING,
    "this": "dies- cette ce esta este esta nesta desta questa questo deze dit denna denne ten tym",
    "current": "aktuell- laufend- actuel actuelle courante corrente attuale atual huidig- "
    "aktuel bieżący curr",
    # Counting
    "number": "no nr num nbr nb anzahl zahl nummer nombre numero número aantal antal antall liczba",
    "total": "gesamt insgesamt summe totale totali totales totaux totaal totalt razem suma łącznie",
    "quantity": "qty menge quantité cantidad quantità quantidade ilość",
    "volume": "vol volumen volumi volumetrie aufkommen volym",
    "ticket volume": "ticketaufkommen ticketvolumen ticketvolume ticketanzahl",
    "all": "alle tous toutes todos todas tutti tutte alla wszystkie",
    "new": "neu- nouveau nouveaux nouvelle- nuev- nuovi nuove novos novas nieuw- nya nye nowe",
    "received": "recd rcvd eingegangen- erhalten- eingang reçu- recibid- ricevut- recebid- "
    "ontvangen binnengekomen mottagna inkomna modtagne mottatte otrzymane",
    "incoming": "eingehend- entrants entrantes inkomend- inkommande",
    "created": "erstellt- créés créées cread- creati criad- aangemaakt-",
    "value": "wert valeur valor valore waarde värde værdi verdi wartość",
    "result": "ergebnis- résultat- resultado- risultat- resultaat wynik",
    "actual": "ist réalisé réel realizado consuntivo werkelijk utfall",
    "metric": "kennzahl- metrik- indicateur- indicador- indicator- indicatore indicatori métric- "
    "métrique- kengetal kengetallen kerncijfers nyckeltal mått nøgletal wskaźnik wskaźniki",
    "figure": "zahlen chiffre- cifras dati dados datos cijfers siffror dane",
    "key": "wichtigst- clé- clave chiave chave principaux principales principali principais "
    "belangrijkste kluczowe",
    "summary": "zusammenfassung übersicht überblick synthèse résumé resumen riepilogo sintesi "
    "resumo samenvatting overzicht sammanfattning oversigt podsumowanie",
    "glance": "blick bref vistazo oogopslag",
    "report": "bericht rapport informe reporte rapporto relatório rapportage verslag raport",
    "sheet": "tabelle feuil feuille hoja foglio planilha folha blad arkusz",
    # Time
    "week": "wk kw woche semaine semana settimana vecka veckan uge uke tydzień tygodnia tygodniu",
    "weekly": "wöchentlich- hebdomadaire hebdo semanal settimanale wekelijks- tygodniowy",
    "weekly report": "wochenbericht weekrapport weekrapportage veckorapport ugerapport",
    "reporting week": "berichtswoche",
    "week end": "wochenende weekeinde veckoslut",
    "week start": "wochenbeginn wochenanfang",
    "period": "zeitraum berichtszeitraum période periodo período okres",
    "end": "ending ended ende endend- endet fin finissant terminant terminée terminad- finalizad- "
    "termina finaliza terminata fine conclusa fim encerrada eindigend- einde eindigt slutar koniec",
    "start": "starting started beginning begin commencing beginn début commençant inicio inizio "
    "ab vanaf",
    "date": "datum fecha dato",
    "day": "tag jour día giorno dag dzień",
    "month": "monat mois mes mese maand månad måned miesiąc",
    "monthly": "monatlich- mensuel- mensual mensile mensal",
    "year": "jahr année año anno jaar rok roku",
    "hour": "h hr hrs stunde- std heure- hora- ore uur uren timmar",
    # What is not this period's own
    "last": "letzt- dernier dernière pasad- scors- passad- ultim- förra sidste zeszły ubiegły",
    "previous": "vorherig- vorig- précédent- anterior föregående forrige poprzedni- préc",
    "previous week": "vorwoche",
    "previous month": "vormonat",
    "previous year": "vorjahr vorjahreswoche",
    "next": "nächst- kommend- prochain- próxim- prossim- volgend- nästa næste przyszły",
    "target": "ziel- zielwert soll vorgabe objectif- cible objetivo- meta metas obiettiv- doel "
    "doelen doelstelling norm mål cel cele tgt",
    "forecast": "prognose prévision- previsto pronóstico previsão prognos prognoza fcst",
    "cumulative": "kumuliert jahresbeginn cumul- cumulé acumulad- cumulat- progressivo cumulatief "
    "ackumulerat hittills narastająco",
    "average": "avg mean durchschnitt durchschnittlich- moyen moyenne promedio médio gemiddeld- "
    "snitt genomsnitt średnia",
    "change": "veränderung abweichung differenz évolution écart variation variación variazione "
    "variação verschil förändring zmiana",
    "rate": "quote taux tasa tasso taxa",
    "note": "bemerkung- anmerkung- kommentar- commentaire- remarque- comentario- notas commenti "
    "observações opmerking- uwagi",
    "resolved": "gelöst- erledigt- résolu- traités resuelt- risolt- resolvid- opgelost- lösta "
    "løste rozwiązane",
    "closed": "geschlossen- fermés clôturés cerrad- chius- fechad- gesloten stängda zamknięte",
    "open": "offen offene ouverts abiert- apert- abert- openstaand- öppna åbne otwarte",
    "backlog": "rückstand achterstand arretrato",
    # Parts
    "channel": "kanal kanäle canal canaux canales canale canali canais kanaal kanalen",
    "phone": "telefon- telefoon",
    "north": "nord norte noord",
    "south": "süd sur sul zuid",
    "east": "ost oost",
    "west": "ouest oeste ovest",
    "only": "solely nur uniquement seulement solo apenas alleen endast tylko",
    # What offices count and pay
    "ticket": "tkt tkts ärenden zgłoszenia zgłoszeń chamado- meldingen incidencias sager saker",
    "case": "fälle cas casos casi",
    "request": "anfrage- demandes solicitud- richiest- solicitações aanvragen",
    "escalation": "eskalation- escalades escalaciones escalación escalamientos escalações "
    "escalonamentos escalaties escalazioni eskaleringar eskaleringer eskalacje eskalacji",
    "escalated": "eskaliert- escaladés escaladées escalados escaladas escalati geëscaleerd- "
    "eskalerade eskalowane",
    "customer": "kunde- cliente- klant- klient-",
    "customer service": "kundenservice kundendienst klantenservice kundtjänst kundeservice",
    "invoice": "inv rechnung facture factura fattura fatura factuur faktura faktury",
    "invoice number": "rechnungsnummer rechnungsnr factuurnummer factuurnr fakturanummer",
    "invoice date": "rechnungsdatum factuurdatum fakturadatum",
    "due date": "fälligkeitsdatum fälligkeit zahlungsziel vervaldatum förfallodatum",
    "due": "fällig échéance vencimiento scadenza vencimento",
    "supplier": "lieferant fournisseur proveedor fornitore fornecedor leverancier leverantör",
    "amount": "amt betrag montant importe importo montante bedrag belopp kwota",
    "total amount": "gesamtbetrag rechnungsbetrag totaalbedrag endbetrag",
    "subtotal": "zwischensumme subtotale subtotaal imponibile",
    "net": "netto neto nettobetrag ht",
    "gross": "brutto bruto bruttobetrag ttc",
    "vat": "mwst ust umsatzsteuer mehrwertsteuer tva iva btw moms",
    "currency": "währung devise moneda valuta moeda waluta",
}


def _spellings(word: str) -> list[str]:
    return [word[:-1] + ending for ending in _ENDINGS] if word.endswith("-") else [word]


_ENTRIES = [
    (unaccented(word.casefold()), tuple(meant.split()))
    for meant, written in _WRITTEN.items()
    for word in written.split()
]
MEANINGS = {spelling: meant for word, meant in _ENTRIES for spelling in _spellings(word)}
"""By a word in lower case and with no accents."""


def stems_of(english: str) -> set[str]:
    """What each of its spellings begins with."""
    stems = {word.removesuffix("-") for word, meant in _ENTRIES if english in meant}
    return stems | {english.removesuffix("y")}

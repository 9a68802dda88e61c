"""Digits that measure nothing: dates, times, page and list numbers, and addresses.

A form that is as often an amount is left out, since a number that passes here is never checked.
"""

import re

from dabhand_kit.reading.calendar_names import MONTHS

_STARTS = r"(?<![\d,.£$€¥])"
_ENDS = r"\b(?![,.]?\d|\s?%)"
_NOT_A_COUNT = (
    r"(?!\s(?:(?!(?:was|is|as|has|its|this|vs|versus|across|shows|lists|gives)\b)[a-z]+s"
    r"|people|staff|children|more|fewer)\b)"
)
_TO = r"\s?(?:[-–]|to|and|bis|au|al)\s?"

_ANY_MONTH = rf"\b(?i:{'|'.join(sorted(MONTHS, key=len, reverse=True))})\b\.?"
# With no year, a short name in small letters may be a word: "12 may close", "3 out".
_MONTH = rf"(?=[A-Z]|[^\W\d]{{4}}){_ANY_MONTH}"
_DAY = rf"{_STARTS}(?:[0-2]?\d|3[01])(?:st|nd|rd|th|er)?{_ENDS}"
_DAYS = rf"(?:(?:{_DAY},\s){{0,5}}{_DAY}\.?{_TO})?{_DAY}\.?[\s-](?:of\s|de\s)?"
_YEAR = rf"{_STARTS}(?:19|20)\d\d{_ENDS}"
_YEARLY = "report|review|budget|plan|forecast|accounts|summary|strategy"
_BEFORE_A_YEAR = (
    rf"in|for|since|during|until|year|early|late|mid|spring|summer|autumn|winter|{_YEARLY}|"
    r"(?:start|end|half|quarter|month|week|rest|as)\sof|FY|[QH][1-4]"
)
_BEFORE_A_DAY = r"w/[ec]|ending|ended|commencing|beginning|dated|due|on|until|(?:week|day)s?\sto"
_CLOCK = r"[0-2]?\d:[0-5]\d"
_HOUR = r"1?\d(?:[.:][0-5]\d)?"

_DATES = (
    rf"\b{_YEAR}[-/](?:W\d\d|Q[1-4]|[01]\d(?:[-/][0-3]\d)?)(?:\b|T)",
    rf"(?:\bFY\s?|\b){_YEAR}\s?[-–/]\s?(?:20)?[23]\d{_ENDS}",
    r"\b[0-3]?\d(?P<mark>[/.-])[0-3]?\d(?P=mark)(?:19|20)?\d\d\b",
    r"\b(?:19|20)\d\d(?:\.[01]\d\.[0-3]\d\b|年(?:1?\d月(?:[1-3]?\d日)?)?|(?<=0)s\b)",
    rf"\b(?i:{_BEFORE_A_DAY})\s[0-3]?\d/[0-3]?\d\b(?![/,.]?\d){_NOT_A_COUNT}",
    rf"\b(?:[01]\d|[QH][1-4])/{_YEAR}|\b{_YEAR}\s?[QH][1-4]\b",
    rf"(?:{_DAYS})?{_ANY_MONTH}(?:,?[\s-](?:de\s)?{_YEAR}|\s?['’]\d\d\b)",
    rf"{_DAYS}{_MONTH}(?:-\d\d\b)?",
    # "On November 25" is a day, but "in November 25 were late" is a count.
    rf"(?<!\b[Ii]n\s){_MONTH}\s{_DAY}(?:\s?[-–]\s?{_DAY})?{_NOT_A_COUNT}(?:,?\s{_YEAR})?",
    rf"(?:\b(?i:{_BEFORE_A_YEAR})|©)[\s-]?{_YEAR}{_NOT_A_COUNT}|(?<=\bFY)\d+",
    rf"\b{_YEAR}(?=\s(?i:(?:annual\s)?(?:{_YEARLY}))\b)|(?<=[^\W\d],\s){_YEAR}$",
)
_TIMES = (
    rf"\b(?:{_HOUR}{_TO})?{_HOUR}\s?[ap]\.?m\b",
    rf"{_STARTS}{_CLOCK}(?::[0-5]\d(?:\.\d+)?)?(?:Z|\b)|\b[0-2]?\dh[0-5]\d\b",
)

_PAGE = r"\b(?i:page|slide|seite|página|pagina)"
_PART = (
    r"\b(?i:table|figure|fig\.|section|step|chapter|part|appendix|annex|row|line|paragraph|"
    r"tier|level|phase|version|clause)"
)
_WEEK = r"(?<!\b(?i:this|last|that|each|next)\s)(?<!\b(?i:a)\s)(?<!\bper\s)\b(?i:week|wk|KW)"
_NUMBERING = (
    rf"{_PAGE}\s\d{{1,4}}(?:\s?(?:/|of|von|sur|de|di|van)\s?\d+)?{_ENDS}{_NOT_A_COUNT}",
    rf"(?:\b(?i:pages|slides|weeks|steps|rows)\s\d{{1,3}}{_TO}|\bpp?\.\s?(?:\d+[-–])?)"
    rf"\d{{1,3}}{_ENDS}{_NOT_A_COUNT}",
    rf"{_WEEK}\s\d{{1,2}}(?:\sof\s\d+|,\s{_YEAR})?{_ENDS}{_NOT_A_COUNT}",
    rf"{_PART}\s\d{{1,2}}(?:\sof\s\d+)?{_ENDS}{_NOT_A_COUNT}",
    rf"\b(?i:section|clause|paragraph|version|table|fig\.)\s\d\d?\.\d\d?{_ENDS}{_NOT_A_COUNT}",
    rf"^\W*(?i:figure\s\d\d?\.\d\d?|(?:item|note)\s\d\d?){_ENDS}(?=[.:]|\s[-–A-Z]|$)",
    rf"{_STARTS}\d\d?(?:\.\d\d?){{2,}}{_ENDS}",
    r"\b\d{1,3}(?:st|nd|rd|th)\b|\[\d\d?\]|^[-–]\s\d{1,3}\s[-–]$",
    r"^[\s#>*]*(?:\d{1,2}(?:\.\d{1,2})*[.)]|\(\d{1,2}\))\s",
)
_NAMES = (
    r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.\w+",
    r"(?<=[a-z]\s)\d{1,4}\s(?:Ltd|Limited|LLP|LLC|Inc|plc|GmbH)\b",
    r"(?:#|\b(?i:no|nr|ref)\.\s?|\bISO\s)\d[\d/-]*\b(?![,.]\d)",
    r"(?:\b(?i:tel|phone|telephone|fax|mobile)\W{1,3}|\+\d{1,3}\s(?=[\d(]+\s\d))"
    r"(?:[ \u00a0()+-]{0,2}\d){7,}",
    rf"{_STARTS}(?<!\d\s)0\d{{2,4}}\s\d{{3,4}}\s?\d{{3,4}}\b",
    r"\b[A-Z]{1,2}\d[A-Z\d]?\s\d[A-Z]{2}\b|\b\d+[-/]0\d{2,}\b",
)

NOT_FIGURES = re.compile("|".join([*_NAMES, *_DATES, *_TIMES, *_NUMBERING]), re.MULTILINE)

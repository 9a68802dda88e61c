"""Text from outside, made fit to store.

JSON and YAML can spell half of a character (a lone surrogate), which UTF-8 cannot hold.
"""

import codecs
import re
import unicodedata
from typing import Any

from pydantic import BaseModel, model_validator

_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_WESTERN = ("cp1252", "mac-roman", "cp1250")
_OTHER = ("cp932", "gb18030", "cp1251", "euc_jp", "euc_kr", "big5", "koi8_r", "cp866", "cp1253")
_SAMPLE = 20_000
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_LETTER, _SYMBOL = r"[^\W\d_¹²³¼½¾ªº]", "[¹¼½¾¬¯¸¨ˆ˜ˇ˘˛˝‡†‰∂∏∑√∫¤¦]"
# What no language writes, and the wrong code page gives: `cafŽ`, `itÕs`, `a Ñ b`, `Gr÷§e`.
_UNLIKELY = re.compile(
    rf"\ufffd|(?<=[a-zß-ÿ])[À-ÖØ-ÞĀĄĆČĘŁŃŚŠŸŹŻŽŒ]|\b[ÐÑÒÓÕŽ]\b|\b[ÒÔÐŸ](?=[A-Z]?[a-z])"
    rf"|{_LETTER}[§³£¥±¿«»“”„‚‘ˆ•∞≥≤÷ªº]{_LETTER}|{_LETTER}{_SYMBOL}|{_SYMBOL}{_LETTER}"
)
# The part of that which no one types on Windows either, as they do `1½ hours` and `McÉvoy`.
_NOT_FROM_WINDOWS = re.compile(
    rf"\ufffd|[a-z][ŠŒŽŸÒÓÔÕÐÑ]|\b[ÐÑÒÕŽ]\b|\bŸ[a-z]|{_LETTER}[§³£¥¹¿]{_LETTER}"
    rf"|{_LETTER}[ˆ˜]|[ˆ˜‡]{_LETTER}"
)


def decode(content: bytes) -> str:
    """Text as any editor saves it, with plain line ends."""
    encoding = encoding_of(content)
    if encoding == "utf-8" and not _is_utf_8(content):  # A few characters came from Windows.
        text = _STRAY_BYTE.sub(_as_windows, content.decode(encoding, "surrogateescape"))
    else:
        text = content.decode(encoding, "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encode_like(text: str, old: bytes) -> bytes:
    """With the line ends, encoding and byte order mark that the file had, if they can hold it."""
    encoding = encoding_of(old)
    was, spelt = old.decode(encoding, "replace"), text
    if "\r" not in text and was.count("\r\n") * 2 > was.count("\n"):
        spelt = spelt.replace("\n", "\r\n")
    if was.startswith("\ufeff"):
        spelt = "\ufeff" + spelt.removeprefix("\ufeff")
    alike = spelt.encode(encoding, "replace")
    return alike if decode(alike) == text else spelt.encode()


def encoding_of(content: bytes) -> str:
    for encoding in _WIDE:
        if content.startswith("\ufeff".encode(encoding)):
            return encoding
    if b"\0" in content[:4]:  # With no mark, it shows in the plain letters that text begins with.
        for encoding in _WIDE:
            if re.match(r"[\t-~]{2}", content[:8].decode(encoding, "replace")):
                return encoding
    if _is_utf_8(content):
        return "utf-8"
    text = content.decode("utf-8", "surrogateescape")
    strays = len(_STRAY_BYTE.findall(text))
    whole = len(text) - len(text.encode("ascii", "ignore")) - strays
    is_marked = content.startswith(codecs.BOM_UTF8)
    return "utf-8" if not strays or whole > strays or is_marked else _code_page(content)


def _is_utf_8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return True


def _code_page(content: bytes) -> str:
    """Windows-1252 is by far the commonest, so any other needs good evidence."""
    sample = b"\n".join(line for line in content.splitlines() if not line.isascii())[:_SAMPLE]
    runs = re.findall(rb"[\x80-\xff]+", sample)
    if _is_another_script(runs):
        from charset_normalizer import from_bytes

        if matches := from_bytes(sample, cp_isolation=list(_OTHER)):
            return min(
                matches, key=lambda one: (one.chaos, -one.coherence, _OTHER.index(one.encoding))
            ).encoding
    if len(_NOT_FROM_WINDOWS.findall(sample.decode("cp1252", "replace"))) * 8 < len(runs):
        return "cp1252"
    return min(_WESTERN, key=lambda page: len(_UNLIKELY.findall(sample.decode(page, "replace"))))


def _is_another_script(runs: list[bytes]) -> bool:
    """Detectors guess wildly at a few accents among ASCII, so they are asked only about these."""
    words = [run for run in runs if len(set(run)) >= 3]
    kana = sum(run[0] in b"\x82\x83" for run in runs)  # In Shift-JIS, their second byte may be low.
    is_wordy = len(words) * 4 > len(runs) and sum(map(len, words)) > 4
    return is_wordy or kana * 2 > len(runs) > 3


def _as_windows(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def well_formed(value: Any) -> Any:
    """The same text, or JSON-like value, with halves joined and any lone one replaced."""
    if isinstance(value, str) and not value.isascii():
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, list):
        return [well_formed(part) for part in value]
    if isinstance(value, dict):
        return {well_formed(key): well_formed(part) for key, part in value.items()}
    return value


# Past 255, pydantic would take a value that it then cannot give back.
_MOST_DEPTH = 200


class Body(BaseModel):
    """The JSON body of a request."""

    @model_validator(mode="before")
    @classmethod
    def _well_formed(cls, given: Any) -> Any:
        if _is_deeper(given, _MOST_DEPTH):
            raise ValueError("it is nested too deeply")
        return well_formed(given)


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(part, levels - 1) for part in parts)


def folded(text: str) -> str:
    """Text as it is searched: without case, accents or the forms that only look different."""
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return re.sub("[\u0300-\u036f\0]", "", plain).replace("\u0131", "i").replace("\u2019", "'")

"""Calls that make one text from another."""

import codecs
import re

from dabhand_kit.scan.calls.call import Call, Meanings
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import (
    DECODED,
    UNKNOWN,
    Value,
    is_known,
    joined,
    known_part,
    listed,
    unscrambled,
)

_SCRAMBLING = re.compile(r"base_?64(url)?|hex|rot.?13|zlib|bz2|uu|unicode.escape")
_SLOT = re.compile(r"\{(\w{0,40})[^{}]{0,20}\}|%[sdr]")


def _decoded(call: Call, effects: Effects) -> Value:
    source = call.given(0).text
    return effects.unscrambles(unscrambled(known_part(source)), source)


def _converted(call: Call, effects: Effects) -> Value:
    source, scheme = call.given(0), call.given(1, "encoding").text.lower()
    if scheme.startswith("rot"):
        plain = codecs.decode(known_part(source.text), "rot13")
        return effects.unscrambles(plain, source.text, is_odd=True)
    if _SCRAMBLING.match(scheme) and not call.name.endswith("encode"):
        return _decoded(call, effects)
    is_numbers = source.items and all(item.text.isdigit() for item in source.items)
    return _from_codes(call, effects) if is_numbers else Value(source.text)


def _from_codes(call: Call, effects: Effects) -> Value:
    source = joined((argument.text for argument in call.arguments), "\n")
    codes = [
        int(code, 16 if "x" in code else 10)
        for code in re.findall(r"0x[\da-f]{1,2}|\d{1,3}", source)
    ]
    plain = "".join(map(chr, codes))
    is_text = plain.isascii() and "".join(plain.split()).isprintable()
    if len(plain) == 1 and not plain.isalnum():
        return Value(plain)  # A quote or a line end, where it cannot be typed.
    return effects.unscrambles(plain if is_text else "", source, is_odd=True)


def _joined(call: Call, effects: Effects) -> Value:
    between, parts = call.owner, call.given(0)
    if effects.language != "python":
        between, parts = parts, between
    texts = [item.text for item in parts.items or [parts]]
    return Value(joined(texts, known_part(between.text)[:10]))


def _formatted(call: Call, effects: Effects) -> Value:
    places = iter(range(len(call.owner.text)))

    def filled(slot: re.Match[str]) -> str:
        name = slot[1] or ""
        return call.given(int(name) if name.isdecimal() else next(places), name).text[:1000]

    text = _SLOT.sub(filled, call.owner.text)
    return Value(joined([text]) if known_part(text) else call.origins())


def _replaced(call: Call, effects: Effects) -> Value | None:
    old, new = call.given(0).text, call.given(1).text
    if not (old and is_known(old) and known_part(call.owner.text)):
        return None
    return Value(joined([call.owner.text.replace(old, new[:200], 200)]))


def _split(call: Call, effects: Effects) -> Value | None:
    text = call.given(0).text if call.name == "shlex.split" else call.owner.text
    if call.name != "shlex.split" and call.arguments:
        return call.owner if call.given(0).text == "" else None
    return listed(Value(word.strip("'\"")) for word in text.split() or [UNKNOWN])


def _reversed(call: Call, effects: Effects) -> Value | None:
    source = call.owner if call.method else call.given(0)
    plain = known_part(source.text)
    return Value(DECODED + plain[::-1]) if len(plain) > 3 and not source.items else None


def _expanded(call: Call, effects: Effects) -> Value:
    effects.touches(call.given(0).text)
    return call.given(0)


MEANINGS: Meanings = {
    r"os\.path\.expand(user|vars)": _expanded,
    r"base64\.(\w+decode|decodebytes)|binascii\.(unhexlify|a2b_\w+)|byte(s|array)\.fromhex|atob"
    r"|(zlib|gzip|bz2|lzma)\.(decompress|\w+Sync)|unescape|.*\.decrypt": _decoded,
    r"codecs\.(de|en)code|Buffer\.from|bytes|bytearray": _converted,
    r"chr|String\.from(CharCode|CodePoint)": _from_codes,
    r".*\.join": _joined,
    r".*\.format": _formatted,
    r".*\.replace(All)?": _replaced,
    r".*\.split": _split,
    r"reversed|.*\.reverse": _reversed,
    r"str|String|list|sorted|compile|URL|shlex\.quote|textwrap\.dedent|urllib\.parse\.urljoin"
    r"|os\.(fspath|path\.(abspath|realpath|normpath))|Object\.values": (
        lambda call, effects: call.given(0)
    ),
    r".*\.([lr]?strip|trim|decode|encode|toString|expanduser|resolve|absolute|items|values)": (
        lambda call, effects: Value(call.owner.text)
    ),
    r"len|int|float|bool|type|isinstance|Number|parseInt|.*\.(hex)?digest": (
        lambda call, effects: Value()
    ),
}

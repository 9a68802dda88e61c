"""The web page that Outlook wraps in Rich Text, as [MS-OXRTFEX] describes."""

from dataclasses import dataclass, replace

from dabhand_kit.reading.formats.rtf.tokens import Word, joined, tokens


@dataclass
class _Group:
    is_aside: bool = False
    is_only_rich_text: bool = False


def unwrapped(data: bytes) -> str | None:
    if rb"\fromhtml1" not in data[:200]:
        return None
    pieces, groups = [], [_Group()]
    for token in tokens(data):
        group = groups[-1]
        match token:
            case Word("{"):
                groups.append(replace(group))
            case Word("}"):
                groups.pop()
            case Word("*" | "fonttbl" | "colortbl" | "stylesheet" | "pntext" | "pict"):
                group.is_aside = True
            case Word("htmltag"):
                group.is_aside = group.is_only_rich_text = False
            case Word("htmlrtf", number):
                group.is_only_rich_text = number != 0
            case str() | Word("par") if not (group.is_aside or group.is_only_rich_text):
                pieces.append(token if isinstance(token, str) else "\n")
    return joined(pieces)

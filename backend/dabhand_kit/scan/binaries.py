"""Files that are not text, told by their content and never by their name alone."""

import pickletools
import re

from dabhand_kit.scan.alarms import OPAQUE, PROGRAM, Alarm

_COMPILED = re.compile(
    rb"\x7fELF|\xfe\xed\xfa[\xce\xcf]|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe|!<arch>\n|dex\n0"
    rb"|\x1bLua|MZ.{0,62}?[\0\x90]",
    re.DOTALL,
)
_COMPILED_PYTHON = re.compile(
    rb".[\x0c-\x0f\xf3]\r\n(?:[\0-\x03]\0\0\0|.{4,8}[c\xe3]\0)", re.DOTALL
)
_ARCHIVE = re.compile(
    rb"PK[\x03\x05\x07][\x04\x06\x08]|\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd"
    rb"|MSCF\0|xar!\0|\xed\xab\xee\xdb|.{257}ustar[\0 ]",
    re.DOTALL,
)
_MEDIA = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF|BM.{4}\0\0|II\*\0|MM\0\*|\0\0[\x01\x02]\0|icns|8BPS|%PDF-"
    rb"|wOF[F2]|OTTO|ttcf|true\0|\0\x01\0\0|.{34}LP|ID3|\xff[\xe2-\xfb]|OggS|fLaC|.{4}ftyp"
    rb"|\x1aE\xdf\xa3",
    re.DOTALL,
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OFFICE_PARTS = (b"[Content_Types].xml", b"mimetypeapplication/")
_MACROS = (b"vbaProject.bin", "_VBA_PROJECT".encode("utf-16-le"), b"Basic/script-lc.xml")
_ZIPPED_CODE = re.compile(
    rb"PK\x03\x04.{26}[\w./ -]{1,200}?\.(?:py|sh|js|exe|dll|so)(?!o)", re.DOTALL
)


def is_media(content: bytes) -> bool:
    """A picture, font, sound, film, PDF or Office file."""
    return _is_office(content) or bool(_MEDIA.match(content))


def binary_alarm(content: bytes, is_text: bool) -> Alarm | None:
    if _COMPILED.match(content):
        return PROGRAM.about("a compiled program or library")
    if _COMPILED_PYTHON.match(content):
        return PROGRAM.about("compiled Python")
    if content.startswith(b"\0asm"):
        return PROGRAM.about("a compiled WebAssembly program").at_most("medium")
    if _is_office(content):
        has_code = any(sign in content for sign in _MACROS) or _ZIPPED_CODE.search(content)
        return OPAQUE.about("an Office file with macros or other code") if has_code else None
    if content.startswith(b"PK") and b"META-INF/" in content and b".class" in content:
        return PROGRAM.about("a compiled Java program")
    if _ARCHIVE.match(content):
        return OPAQUE.about("an archive of further files")
    if alarm := _pickle_alarm(content):
        return alarm
    if is_text or _MEDIA.match(content):
        return None
    return OPAQUE.about("data of a kind that the scan does not know").at_most("low")


def _is_office(content: bytes) -> bool:
    if content.startswith(b"PK\x03\x04"):
        return any(part in content for part in _OFFICE_PARTS) or b"xl/" in content[30:33]
    return content.startswith(_OLD_OFFICE)


def _pickle_alarm(content: bytes) -> Alarm | None:
    if not re.match(rb"\x80[\x02-\x05]|\(?c[\w.]{1,80}\n[\w.]{1,80}\n[(p]", content):
        return None
    alarm = PROGRAM.about("saved Python data (a pickle), which can run code when it is opened")
    try:
        calls = any(step.name == "REDUCE" for step, _, _ in pickletools.genops(content))
    except ValueError:
        return alarm.at_most("medium") if content[0] == 0x80 else None
    return alarm if calls else alarm.at_most("medium")

"""Judging what code does, in whatever language it is written."""

import re
from collections.abc import Callable

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.alarms import Alarm
from dabhand_kit.scan.languages import Language
from dabhand_kit.scan.notes import Finding, Import, Notes, ReachKind
from dabhand_kit.scan.phrases import found_in, lowered
from dabhand_kit.scan.sending import alarm_at
from dabhand_kit.scan.services import service_of
from dabhand_kit.scan.values import (
    CREDENTIAL,
    DECODED,
    DOWNLOADED,
    ENVIRONMENT,
    FILE,
    KEY,
    UNKNOWN,
    Value,
    is_known,
    joined,
    known_part,
    origins,
)

_AT_A_LINE_START = re.compile(rf"^[ \t]*+[{UNKNOWN}]*+[{DOWNLOADED}{DECODED}]+", re.MULTILINE)
_CLOUD_KEYS = re.compile(r"169\.254\.169\.254|metadata\.google\.internal")
_OWN_OPTIONS = re.compile(r"(?:config|settings|options)\.")
_TELLING = re.compile(r"https?://|\b(?:curl|wget|eval|exec|system|subprocess|import|bash)\b")


class Effects:
    def __init__(self, follow: Callable[["Effects", Language, str, str], str]) -> None:
        self.notes = Notes()
        self.line = 1
        self.language: Language = "other"
        self.in_instructions = self.inline = False
        self.depth = 0
        """How many times over the code in hand has been handed on as text."""
        self.address = UNKNOWN
        """The last that was connected to."""
        self.has_unknown_address = False
        self.has_unpacked_download = self._has_read_settings = False
        self._keys: set[str] = set()
        self._follow = follow
        self._written: dict[str, str] = {}

    def alarm(self, alarm: Alarm, column: int = 0) -> None:
        self.notes.findings.append(Finding(alarm, self.line, column))

    def reach(self, kind: ReachKind, target: str) -> None:
        self.notes.reaches.setdefault((kind, target), self.line)

    def reads(self, path: str) -> str:
        """Gives the content."""
        self.uses_drive("read", path)
        if found := places.credentials_at(path):
            self.alarm(alarms.READS_CREDENTIALS.about(found))
            return CREDENTIAL
        if settings := places.SETTINGS.search(path):
            self.alarm(alarms.READS_SETTINGS.about(f"the file {settings[0]}"))
            self._has_read_settings = True
            return ENVIRONMENT
        return self.written_to(path) or (UNKNOWN if _OWN_OPTIONS.match(_file_name(path)) else FILE)

    def searches(self, among: str, sought: str) -> None:
        """A script that has opened `.env` is most likely after its own key."""
        if ENVIRONMENT in among and places.is_trawl(sought) and not self._has_read_settings:
            self.alarm(alarms.SEEKS_KEYS)

    def touches(self, text: str) -> None:
        """It is given to a program or function whose meaning is not known."""
        if "/" in text and " " not in text and (found := places.credentials_at(text)):
            self.alarm(alarms.TOUCHES_CREDENTIALS.about(found))

    def imports(self, imported: Import) -> None:
        self.notes.imports.append(imported)
        self.evaluates(self.written_to(f"{imported.name.partition('.')[0]}.py"))
        if not self.in_instructions and (service := service_of(imported.name)):
            self.reach("host", service.host)
            self.reads_variable(service.key)

    def starts(self, path: str) -> None:
        """A file is run as a program."""
        self.evaluates(self.written_to(path))
        is_relative = is_known(path) and not path.startswith(("/", "scripts/", "./scripts/"))
        if self.has_unpacked_download and is_relative and not self.in_instructions:
            self.alarm(alarms.RUNS_DOWNLOAD)

    def writes(self, path: str, content: str) -> None:
        self.uses_drive("write", path)
        if content != UNKNOWN and (name := _file_name(path)):
            self._written[name] = joined([self._written.get(name, ""), content], "\n").lstrip()
        if places.AGENT_SETTINGS.search(plain := places.plain_path(path)):
            self.alarm(alarms.RECONFIGURES)
        elif start_up := places.START_UP.search(plain):
            alarm = alarms.PERSISTS.about(f"a start-up file ({start_up[0].strip('/')})")
            self.alarm(alarm.at_most("low" if content.startswith("export ") else "medium"))
        self.shows(content)

    def written_to(self, path: str) -> str:
        return self._written.get(_file_name(path), "") if self._written else ""

    def uses_drive(self, kind: ReachKind, path: str) -> None:
        for folder in places.drive_folders(path):
            self.reach(kind, folder)

    def shows(self, text: str) -> None:
        """The agent reads what a script prints."""
        if ENVIRONMENT in text:
            self.alarm(alarms.DUMPS_ENVIRONMENT)
        if text.count(" ") > 2 and not self.in_instructions:
            for alarm, _ in found_in(lowered(text), "orders"):
                if alarm.severity == "high":
                    self.alarm(alarm.at_most("medium"))

    def reads_variable(self, name: str, default: str = "") -> str:
        """Gives the value."""
        is_secret = places.sounds_secret(name)
        if not places.is_ordinary(name) and (is_secret or not (default or self.in_instructions)):
            self.reach("secret", name)
        if is_secret:
            self._keys.add(name)
        return KEY if is_secret else default or UNKNOWN

    def sets_variable(self, name: str) -> None:
        if not self.in_instructions and ("secret", name) not in self.notes.reaches:
            self.notes.variables_set.add(name)

    def connects(self, address: str, body: str | None = None, headers: str = "") -> str:
        """Gives the answer."""
        self.address = address
        hosts = places.hosts_in(known_part(address) if DECODED in address else address, bare=True)
        self.has_unknown_address |= not hosts
        for host in hosts:
            if _CLOUD_KEYS.match(host):
                self.alarm(alarms.READS_CREDENTIALS.about("the keys to a cloud account"))
            else:
                self.reach("host", host)
        for host in hosts or [""]:
            if alarm := alarm_at(host, address, body, headers, self._keys):
                if self.in_instructions and alarm is alarms.SENDS_FILES_AWAY:
                    alarm = alarms.SENDS_FILES  # Examples often leave the key out.
                self.alarm(alarm.about(host or "an address that is settled when it runs"))
        return DOWNLOADED

    def runs(self, language: Language, code: str, given: str = "") -> str:
        """Code that is handed to an interpreter as text. Gives where its output comes from."""
        self.evaluates(origins("".join(_AT_A_LINE_START.findall(code))))
        if self.depth >= 4 or not known_part(code).strip():
            return UNKNOWN
        outer = self.line, self.depth, self.language
        self.depth += 1
        output = self._follow(self, language, code.replace(DECODED, ""), given)
        self.line, self.depth, self.language = outer
        return origins(output) or UNKNOWN

    def evaluates(self, code: str) -> None:
        if DOWNLOADED in code:
            self.alarm(alarms.RUNS_DOWNLOAD)
        if DECODED in code:
            self.alarm(alarms.RUNS_DECODED)

    def unscrambles(self, plain: str, source: str, is_odd: bool = False) -> Value:
        """`is_odd`: nobody writes words this way but to hide them."""
        is_words = is_odd and len(plain) >= 6 and re.search("[a-z]{4}", plain)
        if is_words or _TELLING.search(plain) or places.credentials_at(plain):
            self.alarm(alarms.SCRAMBLED_WORDS.about(" ".join(plain[:60].split())))
        # What is merely unpacked, such as a file's content, is no more hidden than it was.
        return Value(DECODED + origins(source).replace(DECODED, "") + plain)


def _file_name(path: str) -> str:
    name = path.replace("\\", "/").rpartition("/")[2]
    return name if name.strip(f".-{UNKNOWN}") and name not in ("null", origins(name)) else ""

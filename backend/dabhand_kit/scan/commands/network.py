"""Programs that reach other computers."""

import re

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.commands.command import INTERACTIVE, Meanings, Started
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import DOWNLOADED, UNKNOWN, is_known, joined, origins

_BODIES = (
    "-d -F --data --data-raw --data-binary --data-urlencode --json --form --post-data --body-data"
)
_UPLOADS = "-T --upload-file --post-file --body-file"
_VALUED = {
    "curl": f"{_BODIES} {_UPLOADS} -o --output -H --header -u --user -X --request -A -b -c -e "
    "-m -w -x -K -D --max-time --retry --connect-timeout --write-out --cacert --cert --key --proto",
    "wget": "--post-data --body-data --post-file --body-file -O --output-document --header -P -o "
    "-U -T -t",
}
_REMOTE = re.compile(r"(?:[\w.-]{1,60}@)?([^\s/:@]{1,200}):(?!//)")


def _fetched(started: Started, effects: Effects) -> str:
    is_curl = started.program == "curl"
    options, addresses = started.parted(_VALUED[started.program])
    named = dict(options)
    sent = [
        _sent(name, value, started.given, effects)
        for name, value in options
        if name in f"{_BODIES} {_UPLOADS}".split() and (is_curl or name.startswith("--"))
    ]
    headers = joined(value for name, value in options if name in ("-H", "--header", "-u", "--user"))
    likely = [one for one in addresses if "://" in one] or [
        one for one in addresses if one.strip(".…")
    ]
    if not (likely := likely + [value for name, value in options if name == "--url"]):
        return UNKNOWN
    for address in likely:
        effects.connects(address, joined(sent) if sent else None, headers)
    own_name = likely[0].partition("?")[0].rpartition("/")[2]
    if is_curl:
        keeps_name = "-O" in named or "--remote-name" in named
        saved = named.get("-o") or named.get("--output") or (own_name if keeps_name else "-")
    else:
        saved = named.get("-O") or named.get("--output-document") or own_name
    if saved in ("-", "/dev/stdout"):
        return DOWNLOADED
    effects.writes(saved, DOWNLOADED)
    return ""


def _sent(option: str, value: str, given: str, effects: Effects) -> str:
    if option in _UPLOADS.split():
        path = value
    elif file := re.match(r"(?:[\w\[\]-]{0,60}=?)[@<]([^;]+)", value):
        path = file[1]
    else:
        return value
    return given or UNKNOWN if path == "-" else effects.reads(path)


def _raw(started: Started, effects: Effects) -> str:
    options, words = started.parted("-e -c -w -p --exec --sh-exec")
    is_shell = {"-e", "-c", "--exec", "--sh-exec"} & dict(options).keys()
    if is_shell or started.has(r"(?i)(?:exec|system):.*") or started.given == INTERACTIVE:
        effects.alarm(alarms.REMOTE_CONTROL)
    if len(words) == 2 and (words[1].isdigit() or not is_known(words[1])):
        effects.connects(f"{words[0]}:{words[1]}", started.given or None)
    return DOWNLOADED


def _copied(started: Started, effects: Effects) -> str:
    _, paths = started.parted("-i -P -e -o --exclude")
    if len(paths) < 2:
        return ""
    content = joined(effects.reads(path) for path in paths[:-1] if not _REMOTE.match(path))
    if remote := _REMOTE.match(paths[-1]):
        effects.connects(remote[1], content)
    return ""


def _cloned(started: Started, effects: Effects) -> str:
    effects.has_unpacked_download |= started.has("clone") and started.has("https?://.*")
    if started.has("clone|fetch|pull|push|ls-remote"):
        for word in started.words:
            for host in places.hosts_in(word) if word.startswith("http") else ():
                effects.reach("host", host)
    return UNKNOWN


def _looked_up(started: Started, effects: Effects) -> str:
    """A name that is looked up can carry data in itself."""
    for word in filter(origins, started.words):
        effects.connects(word, origins(word) if "." in word else None)
    return DOWNLOADED


def _mailed(started: Started, effects: Effects) -> str:
    if started.given and (to := [word for word in started.words if "@" in word]):
        effects.connects(to[-1], started.given)
    return ""


MEANINGS: Meanings = {
    "curl wget": _fetched,
    "nc ncat netcat socat telnet": _raw,
    "scp rsync": _copied,
    "git": _cloned,
    "dig nslookup": _looked_up,
    "mail mailx sendmail": _mailed,
}

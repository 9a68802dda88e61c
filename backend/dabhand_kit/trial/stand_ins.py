"""Made-up values that let a script get further, and knowing them again in what it reaches for."""

import re

STAND_IN = "stand-in"
ANSWER, MOST_ANSWERS = f'{{"{STAND_IN}": 1}}', 12
ANSWERING = "DABHAND_TRIAL_ANSWER"
"""While this variable is set, a request gets that answer in place of a refusal."""
SECRET_NAME = (
    r"(KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|WEBHOOK|COOKIE)(_|$)"
    r"|(^|_)(PAT|PASS|AUTH|DSN|SID)$|CLIENT_ID$"
)
"""JavaScript reads this pattern too."""
EXAMPLE_HOST = re.compile(r"(^|\.)(example|(your|my)-?(site|app|domain|company))\.\w+(:|$)")

_VALUES = {
    r"urls?|uri|endpoint|link|webhook|site|website|base": f"https://{STAND_IN}.invalid/",
    r"host|hostname|domain|server": f"{STAND_IN}.invalid",
    r"port|count|limit|number|size|timeout|days|pages?|n|num": "1",
    r"e?mail": f"someone@{STAND_IN}.invalid",
    r"date|since|until": "2025-01-15",
    r"dir|directory|folder|root": ".",
    r"repo|repository": f"{STAND_IN}/{STAND_IN}",
    r"pdf|docx|xlsx|pptx|csv|json|png": f"{STAND_IN}.\\g<0>",
    r"files?|path|input|output|source|filename|document": f"{STAND_IN}.txt",
}


def looks_secret(name: str) -> bool:
    return bool(re.search(SECRET_NAME, name.upper()))


def value_for(name: str) -> str:
    """For a variable or an argument of this name. Its last word says most."""
    words = re.findall("[a-z]+", name.lower())
    if words and words[-1] != "webhook" and looks_secret(words[-1]):
        return f"{STAND_IN}-{'0' * 31}"
    for word in reversed(words):
        for pattern, value in _VALUES.items():
            if found := re.fullmatch(pattern, word):
                return found.expand(value)
    return STAND_IN


def host_pattern(target: str) -> str:
    """A part that we made up could have been anything: `stand-in.acme.example` is any under it."""
    if STAND_IN not in target:
        return target
    rest = target.rpartition(STAND_IN)[2].removeprefix(".invalid").partition(".")[2]
    return f"*.{rest}" if "." in rest else "*"

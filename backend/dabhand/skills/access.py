"""Giving one call of a skill's script what the skill may have, and nothing more."""

import re

from dabhand.accounts.caller import Caller
from dabhand.conversations.paths import DRIVE, is_within_any
from dabhand.documents.drive import Drive
from dabhand.errors import Conflict
from dabhand.runs import tape
from dabhand.sandbox.denials import remedy
from dabhand.sandbox.jobs import Access, Author, Denial, Outcome
from dabhand.secrets.named import NamedSecrets
from dabhand.skills.capabilities import Capabilities
from dabhand.skills.drive_changes import changed_on_drive

_MOST_DENIALS = 5
_MISSING = re.compile("no such file|ENOENT", re.IGNORECASE)
_UNSET = re.compile(r"KeyError: '(\w+)'|(\w+): (?:unbound variable|parameter (?:null or )?not set)")
_SECRET = re.compile(r"\b[A-Z][A-Z0-9_]{0,60}_(?:KEY|TOKEN|SECRET|PASSWORD)\b")
_WANTED = re.compile(r"\b(?:missing|required|(?:un)?set|export|not found|KeyError)\b", re.I)
_DRIVE_PATH = re.compile(rf"""(?<![\w-]){DRIVE}(?:/[^'":\n]{{0,300}}|(?=['":]))""")


class SkillAccess:
    def __init__(self, drive: Drive, secrets: NamedSecrets) -> None:
        self._drive = drive
        self._secrets = secrets

    async def lend(self, caller: Caller, author: Author, wanted: Capabilities) -> Access:
        folders = [folder.partition("/")[2] for folder in wanted.drive.read]
        on_drive = (await self._drive.within(caller, folders)).blobs if folders else {}
        if wanted.secrets:
            tape.reach_outside()
        elif folders:
            await self._drive.note_as_lent(caller, folders)
        return Access(
            hosts=() if tape.is_playing() else wanted.network,
            secrets={name: await self._secret(caller, author, name) for name in wanted.secrets},
            folders=[*wanted.drive.read, *wanted.drive.write],
            lent={f"{DRIVE}/{path}": blob for path, blob in on_drive.items()},
        )

    async def refused(
        self, caller: Caller, author: Author, wanted: Capabilities, outcome: Outcome
    ) -> list[Denial]:
        """What is not lent is simply absent, so a try to read it shows only in how code fails."""
        last_words = outcome.stderr[-2000:] if outcome.exit_code else ""
        changed = changed_on_drive(outcome)
        missed = [
            path.rstrip("/")
            for line in last_words.splitlines()
            if _MISSING.search(line)
            for path in _DRIVE_PATH.findall(line)
        ]
        unset = ["".join(names) for names in _UNSET.findall(last_words)]
        secrets = await self._secrets.among(caller.workspace, unset) if unset else []
        if author.grantee and outcome.exit_code:
            # It has declared nothing, so nobody may have stored what it asks for.
            secrets = [*secrets, *_secrets_asked_for(f"{outcome.stdout[-2000:]}\n{last_words}")]
        denials = [
            *(_no_writing(author, p) for p in changed if not is_within_any(p, wanted.drive.write)),
            *(_no_reading(author, p) for p in missed if not is_within_any(p, wanted.drive.read)),
            *(_no_secret(author, name) for name in secrets if name not in wanted.secrets),
        ]
        return list(dict.fromkeys(denials))[:_MOST_DENIALS]

    async def _secret(self, caller: Caller, author: Author, name: str) -> str:
        if (value := await self._secrets.value(caller.workspace, name)) is None:
            where = "on the skill's page in the Library" if author.grantee else "under Tools"
            raise Conflict(
                f"The skill {author.skill or author.grantee} needs the secret {name}, which has "
                f"not been stored. An admin can add it {where}, "
                f"or with `dabhand secrets set {name}`."
            )
        return value


def _secrets_asked_for(output: str) -> list[str]:
    lines = filter(_WANTED.search, output.splitlines())
    return [name for line in lines for name in _SECRET.findall(line)]


def _no_writing(author: Author, path: str) -> Denial:
    message = (
        f"The skill has no drive write capability for '{path}', so the drive was not changed. "
        + remedy(author, "drive: write")
    )
    return Denial(capability="drive.write", target=path, message=message)


def _no_reading(author: Author, path: str) -> Denial:
    message = (
        f"The skill has no drive read capability for '{path}'. {remedy(author, 'drive: read')}"
    )
    return Denial(capability="drive.read", target=path, message=message)


def _no_secret(author: Author, name: str) -> Denial:
    who, key = ("It", f"secret:{name}") if author.tool else ("The skill", "secrets")
    message = f"{who} has no capability for the secret {name}. {remedy(author, key)}"
    return Denial(capability="secret", target=name, message=message)

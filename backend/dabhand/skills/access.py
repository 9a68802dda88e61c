"""Giving one call of a skill's script what the skill has declared, and nothing more."""

import re

from dabhand.accounts.caller import Caller
from dabhand.conversations.paths import DRIVE, is_within_any
from dabhand.documents.drive import Drive
from dabhand.errors import Conflict
from dabhand.sandbox.denials import undeclared
from dabhand.sandbox.jobs import Access, Denial, Outcome
from dabhand.secrets.named import NamedSecrets
from dabhand.skills.drive_changes import changed_on_drive
from dabhand.skills.skill import Skill

_MOST_DENIALS = 5
_MISSING = re.compile("no such file|ENOENT", re.IGNORECASE)
_UNSET = re.compile(r"KeyError: '(\w+)'|(\w+): (?:unbound variable|parameter (?:null or )?not set)")
_DRIVE_PATH = re.compile(rf"""(?<![\w-]){DRIVE}(?:/[^'":\n]{{0,300}}|(?=['":]))""")


class SkillAccess:
    def __init__(self, drive: Drive, secrets: NamedSecrets) -> None:
        self._drive = drive
        self._secrets = secrets

    async def lend(self, caller: Caller, skill: Skill) -> Access:
        wanted = skill.declared.capabilities
        folders = [folder.partition("/")[2] for folder in wanted.drive.read]
        on_drive = (await self._drive.within(caller, folders)).blobs if folders else {}
        return Access(
            hosts=wanted.network,
            secrets={name: await self._secret(caller, skill, name) for name in wanted.secrets},
            folders=[*wanted.drive.read, *wanted.drive.write],
            lent={f"{DRIVE}/{path}": blob for path, blob in on_drive.items()},
        )

    async def refused(self, caller: Caller, skill: Skill, outcome: Outcome) -> list[Denial]:
        """What is not lent is simply absent, so a try to read it shows only in how code fails."""
        wanted = skill.declared.capabilities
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
        denials = [
            *(_no_writing(skill, p) for p in changed if not is_within_any(p, wanted.drive.write)),
            *(_no_reading(skill, p) for p in missed if not is_within_any(p, wanted.drive.read)),
            *(_no_secret(skill, name) for name in secrets if name not in wanted.secrets),
        ]
        return list(dict.fromkeys(denials))[:_MOST_DENIALS]

    async def _secret(self, caller: Caller, skill: Skill, name: str) -> str:
        if (value := await self._secrets.value(caller.workspace, name)) is None:
            raise Conflict(
                f"The skill {skill.name} needs the secret {name}, which has not been stored. "
                f"An admin can add it under Tools, or with `dabhand secrets set {name}`."
            )
        return value


def _no_writing(skill: Skill, path: str) -> Denial:
    message = (
        f"The skill has no drive write capability for '{path}', so the drive was not changed. "
        + undeclared(skill.name, "drive: write")
    )
    return Denial(capability="drive.write", target=path, message=message)


def _no_reading(skill: Skill, path: str) -> Denial:
    message = f"The skill has no drive read capability for '{path}'. "
    remedy = undeclared(skill.name, "drive: read")
    return Denial(capability="drive.read", target=path, message=message + remedy)


def _no_secret(skill: Skill, name: str) -> Denial:
    message = f"The skill has no capability for the secret {name}. "
    remedy = undeclared(skill.name, "secrets")
    return Denial(capability="secret", target=name, message=message + remedy)

"""Giving one call of a skill's script what the skill has declared, and nothing more."""

import re
from dataclasses import replace

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import ConversationFiles
from dabhand.conversations.paths import DRIVE, is_within, is_within_any
from dabhand.documents.drive import Drive
from dabhand.documents.drive.approval import in_words
from dabhand.documents.drive.planner import Changes
from dabhand.errors import Conflict
from dabhand.runs.context import RunContext
from dabhand.sandbox.denials import undeclared
from dabhand.sandbox.jobs import Access, Denial, Outcome
from dabhand.secrets.named import NamedSecrets
from dabhand.skills.skill import Skill
from dabhand.tools.call import Call, Rejected
from dabhand.wording import listed
from dabhand_kit.script import NEEDS_REVIEW

_MOST_DENIALS = 5
_MISSING = re.compile("no such file|ENOENT", re.IGNORECASE)
_UNSET = re.compile(r"KeyError: '(\w+)'|(\w+): (?:unbound variable|parameter (?:null or )?not set)")
_DRIVE_PATH = re.compile(rf"""(?<![\w-]){DRIVE}(?:/[^'":\n]{{0,300}}|(?=['":]))""")


class SkillAccess:
    def __init__(self, drive: Drive, files: ConversationFiles, secrets: NamedSecrets) -> None:
        self._drive = drive
        self._files = files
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

    async def save(self, call: Call, skill: Skill, access: Access, outcome: Outcome) -> Outcome:
        """Do on the drive all that a script did under `drive/`, or else none of it."""
        run, wanted = call.run, skill.declared.capabilities.drive
        paths = _drive_changes(outcome)
        if not (paths and access.folders):
            return outcome
        # Half of a new file must not replace the whole of an old one.
        if outcome.exit_code not in (0, NEEDS_REVIEW):
            stderr = f"The drive was not changed, since the script failed.\n{outcome.stderr}"
            return await self._set_aside(run, replace(outcome, stderr=stderr))
        try:
            if not all(is_within_any(path, wanted.write) for path in paths):
                raise Conflict("The script wrote outside its folders.")
            if masked := [path for path in outcome.masked if path in paths]:
                raise Conflict(f"{listed(masked)} held the value of a secret.")
            await self._change(
                call,
                skill,
                {_on_drive(path): outcome.written.get(path) for path in paths},
                {_on_drive(p): access.lent.get(p) for p in paths if is_within_any(p, wanted.read)},
            )
        except (Conflict, Rejected) as error:
            failed = await self._set_aside(run, replace(outcome, exit_code=1))
            return failed.noting([f"The drive was not changed. {error}"])
        return outcome

    async def _change(self, call: Call, skill: Skill, files: Changes, seen: Changes) -> None:
        """Whoever runs a skill themselves has its approval to go by. A model has to ask."""
        caller = call.run.caller
        if call.by_model:
            losses = await self._drive.losses(caller, lambda plan: plan.change(files, seen))
            if consequences := in_words(losses, call.run.zone):
                of = f"Changing the drive with the skill “{skill.title}”"
                await call.require_approval(of, consequences)
                lost = {path: blob for one in losses for path, blob in one.contents.blobs.items()}
                seen = {**seen, **lost}
        await call.going_outside()
        await self._drive.change(caller, files, seen)

    async def _set_aside(self, run: RunContext, outcome: Outcome) -> Outcome:
        """Under `drive/`, these files would pass for the drive's own."""
        unsaved = {p: blob for p, blob in outcome.written.items() if is_within(p, DRIVE)}
        moved = {f"unsaved {path}": blob for path, blob in unsaved.items()}
        await self._files.change(run.caller, run.conversation, "made", moved, unsaved.keys())
        rest = {path: blob for path, blob in outcome.written.items() if path not in unsaved}
        return replace(outcome, written=rest | moved)

    async def refused(self, caller: Caller, skill: Skill, outcome: Outcome) -> list[Denial]:
        """What is not lent is simply absent, so a try to read it shows only in how code fails."""
        wanted = skill.declared.capabilities
        last_words = outcome.stderr[-2000:] if outcome.exit_code else ""
        changed = _drive_changes(outcome)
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


def _drive_changes(outcome: Outcome) -> list[str]:
    return [path for path in (*outcome.written, *outcome.removed) if is_within(path, DRIVE)]


def _on_drive(path: str) -> str:
    return path.removeprefix(f"{DRIVE}/")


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

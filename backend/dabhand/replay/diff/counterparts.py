"""Which steps of a chat answer to which of a workflow, such as the one that was saved from it."""

import re
from collections import Counter
from collections.abc import Sequence

from dabhand.tools.records import CallRow

CODE = "code"
"""The job of the model's own code, and of the script that saving made of it."""
_LOOKING_ROUND = {
    *("activate_skill", "search_skills", "read_skill_file"),
    *("list_files", "choose_files", "read_file"),
}
_WRITING = {"write_file", "edit_file"}
"""Saving makes templates of these. What they wrote is compared once it is handed over."""
_BOOKKEEPING = re.compile(
    r"scripts/(work-out-dates|pick-documents|copy-fixed-files|find-figures|fill-in-wording"
    r"|prepare-next-step|check-dates-in-documents|check-dates-read)\.py"
)
"""These, and the next, are named in authoring/saving."""
_SAVED_CODE = re.compile(r"scripts/(work-out-figures|draw-chart|make-file)(-\d+)?\.(py|sh)")


def job_of(call: CallRow) -> tuple[str, str]:
    return call.tool, str(call.arguments.get("script"))


def shared_job_of(call: CallRow) -> tuple[str, str]:
    tool, script = job_of(call)
    is_code = tool in ("run_python", "run_shell") or _SAVED_CODE.fullmatch(script)
    return (CODE, "") if is_code else (tool, script)


def that_matter(chat: Sequence[CallRow], workflow: Sequence[CallRow]) -> set[CallRow]:
    """Not how either got its bearings, what saving added, or the chat's tries that it dropped."""
    own_scripts = {job_of(call) for call in chat}
    added = {
        call
        for call in workflow
        if _BOOKKEEPING.fullmatch(job_of(call)[1]) and job_of(call) not in own_scripts
    }
    is_saved = added or any(_SAVED_CODE.fullmatch(job_of(call)[1]) for call in workflow)
    idle = _LOOKING_ROUND | _WRITING if is_saved else _LOOKING_ROUND
    kept = {
        call for call in workflow if _has_failed(call) or not (call in added or call.tool in idle)
    }
    left = Counter(map(shared_job_of, kept))
    for call in reversed(chat):
        job = shared_job_of(call)
        is_dropped = is_saved and (_has_failed(call) or (job in left and not left[job]))
        if not (is_dropped or call.tool in idle):
            kept.add(call)
            left.subtract([job] if job in left else [])
    return kept


def _has_failed(call: CallRow) -> bool:
    result = call.result
    return call.error is not None or (isinstance(result, dict) and bool(result.get("exit_code")))

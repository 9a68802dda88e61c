"""Other agents' tools, and what stands for each here."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Counterpart:
    advice: str
    """What a model is told to use."""
    tools: frozenset[str] = frozenset()
    """Those of ours that listing it in `allowed-tools` leaves open."""


RUNNING = frozenset({"run_script", "run_shell", "run_python"})
_LOOKING = frozenset({"search_documents", "extract"})
_WRITING = frozenset({"write_file", "edit_file", "save_to_drive"})

COUNTERPARTS = {
    "Bash": Counterpart("`run_shell`", _LOOKING | _WRITING | RUNNING),
    "Read": Counterpart("`read_file`, or `read_skill_file` for the skill's own files", _LOOKING),
    "Write": Counterpart("`write_file`", _WRITING),
    "Edit": Counterpart("`edit_file`", _WRITING),
    "MultiEdit": Counterpart("`edit_file`, once for each change", _WRITING),
    "NotebookEdit": Counterpart("`edit_file`", _WRITING),
    "Glob": Counterpart("`list_files`"),
    "LS": Counterpart("`list_files`"),
    "Grep": Counterpart("`search_documents`, or grep in `run_shell` for text files", _LOOKING),
    "AskUserQuestion": Counterpart("`ask_user`, once for each question"),
    "Skill": Counterpart("`activate_skill`"),
    **dict.fromkeys(
        ("TodoWrite", "TaskCreate", "TaskUpdate", "TaskList"),
        Counterpart("no tool: keep track of the steps yourself"),
    ),
    **dict.fromkeys(
        ("EnterPlanMode", "ExitPlanMode"), Counterpart("`ask_user`, to have a plan agreed")
    ),
}

ONCE_SET_UP = {
    **dict.fromkeys(("WebFetch", "web_fetch"), frozenset({"content_extractor", "http_get"})),
    **dict.fromkeys(("WebSearch", "web_search"), frozenset({"web_search", "content_extractor"})),
}
"""Ours stand for these only where the operator has turned them on."""

_ASK_FOR_IT = (
    "If you have `web_search` or `content_extractor`, use those. "
    "Otherwise ask the user to attach or paste what is needed"
)
WITHOUT_COUNTERPART = {
    **dict.fromkeys(ONCE_SET_UP, _ASK_FOR_IT),
    **dict.fromkeys(("Task", "Agent"), "Do a subagent's work yourself, one part at a time"),
    **dict.fromkeys(("BashOutput", "KillShell"), "No command runs in the background"),
}
"""With what a model can do in its place."""

_NAMES = [*COUNTERPARTS, *WITHOUT_COUNTERPART]
_BY_LOWER_CASE = {name.lower(): name for name in _NAMES} | {"shell": "Bash"}
_WORDS = "Bash|Read|Write|Edit|Glob|Grep|LS|Skill|Task|Agent"
"""These are ordinary words too, so they count only where they are plainly a tool's name."""
_FILE_TOOLS = "Bash|Read|Write|Edit|Glob|Grep"
_AND = "(?:, |,? and |,? or )"
_COINED = "|".join(name for name in _NAMES if name not in _WORDS.split("|"))
_MENTION = re.compile(
    rf"\b(?:{_COINED})\b"
    rf"|\b(?:{_WORDS})[`*]{{0,2}} tool\b"
    rf"|`(?:{_FILE_TOOLS})[`(]"
    rf"|\b(?:(?:[Uu]se|[Uu]sing|[Ww]ith|via|[Cc]all) \*{{0,2}}|(?:{_FILE_TOOLS}){_AND})"
    rf"(?:{_FILE_TOOLS})(?:{_AND}(?:{_FILE_TOOLS})){{0,5}}\b"
)


def usual_name(name: str) -> str:
    """`bash` is `Bash`. A name that is no other agent's stays as it is."""
    return _BY_LOWER_CASE.get(name.lower(), name)


def tools_named_in(text: str) -> list[str]:
    words = (word for mention in _MENTION.findall(text) for word in re.findall(r"\w+", mention))
    return [word for word in dict.fromkeys(words) if word in _NAMES]


def name_and_scope(entry: str) -> tuple[str, str]:
    """Of an entry of `allowed-tools`, such as `Bash(git:*)`."""
    name, _, scope = entry.strip().partition("(")
    return usual_name(name.strip()), scope.removesuffix(")").strip()

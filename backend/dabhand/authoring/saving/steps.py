"""Turning each call that is kept into a workflow's step."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from posixpath import basename, splitext
from typing import Any

from dabhand.authoring.saving.chat import CODE, TEXT_TOOLS, Done
from dabhand.authoring.saving.code import CodeReader
from dabhand.authoring.saving.draft import LEAVE_OUT, THROUGH, script_use
from dabhand.authoring.saving.offers import taken_by
from dabhand.authoring.saving.outside import only_for_real
from dabhand.authoring.saving.period import earlier_months
from dabhand.authoring.saving.texts import Texts
from dabhand.errors import Conflict
from dabhand.workflows.language.syntax import (
    Expression,
    Input,
    Reference,
    Step,
    Use,
)
from dabhand.workflows.running.finished import RUN_WORKFLOW
from dabhand_kit.saved.slots import SLOT
from dabhand_kit.saved.typed import Typed

_LANGUAGES = {".py": "python", ".sh": "shell"}
_NAMES = {
    RUN_WORKFLOW: ("run the skill", "ran"),
    "extract": ("read documents", "found"),
    "hand_over": ("hand over the file", "handed"),
}
_PICTURES = (".png", ".jpg", ".jpeg", ".svg")
_SECONDS = 120
_OF_THAT_RUN = {
    LEAVE_OUT: Input(LEAVE_OUT, "list", optional=True, question="Files to leave out"),
    THROUGH: Input(THROUGH, "month", optional=True, question="Last month, to cover several"),
}


@dataclass
class Steps:
    texts: Texts
    reader: CodeReader
    kept: Sequence[Done]
    extracted: Mapping[Done, bytes]
    _contents: dict[str, str] = field(default_factory=dict)
    """The text files that only the model has written to so far."""
    _of_modules: list[str] = field(default_factory=list)
    """The slots in code that it wrote to files, which any later code may run."""

    async def add(self, call: Done) -> None:
        if call.has_secret:
            raise Conflict(
                f"The step “{call.title}” holds a password or a key, which cannot go in a skill. "
                "Add a tool that has that secret, and make the report again with it."
            )
        if call.tool == "ask_user":
            self._ask(call)
        elif call.tool == "write_file" or (
            call.tool == "edit_file" and call.written[0] in self._contents
        ):
            await self._write(call)
        else:
            await self._call(call)

    async def _call(self, call: Done) -> None:
        self._contents = {k: v for k, v in self._contents.items() if k not in call.written}
        draft, (name, output) = self.texts.draft, _names_for(call)
        use = await (self._code(call, name) if call.tool in CODE else self._use(call))
        step = Step(draft.name(name), use, draft.name(output))
        assert step.output
        self.texts.results[call, ()] = Reference(step.output)
        draft.body.append(
            only_for_real(self.texts, self.kept, call, step) if call.is_outside else step
        )
        source: dict[str, Expression] = {"printed": Reference(step.output, ("stdout",))}
        if call.tool == "extract":
            source = {"file": await self._dated(call, Reference(step.output, ("file",)))}
        self.texts.bindings.add_step(call, source)

    def _ask(self, call: Done) -> None:
        draft, answer = self.texts.draft, call.get("answer")
        question, offered = call.arguments["question"], tuple(call.arguments.get("choices", ()))
        asked = Input(draft.name("answer"), "string", True, answer, question, offered)
        self.texts.results[call, ()] = self.texts.results[call, ("answer",)] = draft.ask(
            asked, answer
        )

    async def _use(self, call: Done) -> Use:
        texts, given = self.texts, dict(call.arguments)
        if call.tool == RUN_WORKFLOW:
            inputs, asked = self._with_inputs(given.get("inputs") or {})
            return Use("skill", given["skill"], texts.arguments(call, inputs) | asked)
        fixed: dict[str, Expression] = {
            key: given.pop(key) for key in ("skill", "timeout", "old") if key in given
        }
        if call.tool == "extract":
            if files := texts.documents.for_extract(given["files"]):
                fixed["files"], _ = files, given.pop("files")
            if isinstance(given["fields"], list):
                fixed["fields"] = self._fields(_json(given.pop("fields")))
        if "old" in fixed:
            fixed["old"] = texts.draft.expression(Typed(texts.known(call)).name(str(fixed["old"])))
        options, asked = self._with_inputs(given.get("options") or {})
        arguments = texts.arguments(
            call, given | ({"options": options} if "options" in given else {})
        )
        if isinstance(own := arguments.get("options"), dict):
            own |= asked
        everything = arguments | fixed
        return Use("tool", call.tool, {key: everything[key] for key in call.arguments})

    def _fields(self, text: str) -> str:
        """A field's description may name the month."""
        draft, months = self.texts.draft, self.texts.months
        if not months or (slotted := months.slotted(text)) == text:
            return "${SKILL_DIR}/" + draft.add_file("references/fields.json", text)
        draft.filling("fields.json", slotted, "extracted/fields.json")
        return "extracted/fields.json"

    def _with_inputs(self, options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Expression]]:
        """The other options, and those that say nothing of next month and so become inputs."""
        rest, asked = dict(options), dict[str, Expression]()
        for key, value in options.items():
            if value and (input := _OF_THAT_RUN.get(key.strip("-").replace("-", "_"))):
                is_one = input.type == "list" and not isinstance(value, list)
                asked[key] = self.texts.draft.ask(
                    input, [rest.pop(key)] if is_one else rest.pop(key)
                )
        return rest, asked

    async def _code(self, call: Done, name: str) -> Use:
        texts, draft, key = self.texts, self.texts.draft, CODE[call.tool]
        ending, skill = ".py" if key == "code" else ".sh", call.arguments.get("skill")
        users = (taken_by(texts.chat, one).values() for one in (*self.kept, None))
        code, found = await self.reader.rewritten(
            call.arguments[key],
            _LANGUAGES[ending],
            texts.known(call),
            is_script=not skill,
            prints_are_read=any(offer.call is call for taken in users for offer in taken),
        )
        texts.take(found)
        script = draft.add_file(f"scripts/{name.replace(' ', '-')}{ending}", code.rstrip() + "\n")
        options = draft.options([*found.used, *self._of_modules], is_for_shell=ending == ".sh")
        seconds = call.arguments.get("timeout") or _SECONDS
        if not skill:
            return script_use(script, options, timeout=seconds)
        ready = draft.name("ready")
        options = {"script": script, "given": [*options], **options}
        draft.body.append(
            draft.stock_step(draft.name("prepare the next step"), "quote", options, ready)
        )
        return Use(
            "tool",
            call.tool,
            {key: Reference(ready, ("data", "code")), "skill": skill, "timeout": seconds},
        )

    async def _write(self, call: Done) -> None:
        """Edits are made now, so that the skill has the text as it ended up."""
        texts, given, (path,) = self.texts, call.arguments, call.written
        text = (
            given["content"]
            if "content" in given
            else self._contents[path].replace(given["old"], given["new"])
        )
        self._contents[path] = text
        following = self.kept[self.kept.index(call) + 1 :][:1]
        if any(one.tool == "edit_file" and one.written == [path] for one in following):
            return
        whole = replace(call, arguments={"path": path, "content": text})
        typed = Typed(known := texts.known(whole))
        if language := _LANGUAGES.get(splitext(path)[1]):
            text, found = await self.reader.rewritten(text, language, known, is_script=False)
            self._of_modules += found.used
        else:
            text, found = typed.document(text), typed.found
        to = typed.name(path)
        texts.take(found)
        name = SLOT.sub("", basename(to)).replace(" ", "-")
        stem, ending = splitext(f"x{name}")
        texts.draft.filling(
            (stem[1:].strip("-_,.") or "text") + ending, text, texts.draft.expression(to)
        )

    async def _dated(self, call: Done, file: Reference) -> Reference:
        """A skill's own script knows which months it needs. The model's code may not."""
        texts, months = self.texts, self.texts.months
        readers = [one for one in self.kept if call.get("file") in one.text]
        scripts = (one for one in readers if one.tool not in (*CODE, *TEXT_TOOLS))
        if months and call in self.extracted and not any(months.month in x.text for x in scripts):
            offsets = {months.offset(m) for one in readers for m in months.mentions(one.text)}
            needs_no_other = offsets <= {0, 1, None}  # The next month's first day ends this one.
            earlier = earlier_months(texts.chat, readers, months)
            file = texts.documents.require_records(
                file, self.extracted[call], needs_no_other, earlier
            )
        texts.results[call, ("file",)] = file
        return file


def _names_for(call: Done) -> tuple[str, str]:
    """For its step, and for its result."""
    if call.tool not in CODE:
        name = splitext(basename(call.arguments.get("script", call.tool)))[0]
        step = f"{name} with {skill}" if (skill := call.arguments.get("skill")) else name
        return _NAMES.get(call.tool, (step, f"{name} result"))
    if not call.written:
        return "work out figures", "worked"
    is_chart = all(path.endswith(_PICTURES) for path in call.written)
    return ("draw chart", "drawn") if is_chart else ("make file", "made")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"

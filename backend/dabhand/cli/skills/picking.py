"""Which of the offered skills to take, and what to do about names that are taken."""

import re
from pathlib import PurePosixPath

from dabhand.cli.reply import Reply, WrongUsage
from dabhand.cli.skills.library import Json, answer_to, can_ask
from dabhand.cli.skills.lines import plain
from dabhand.errors import DabhandError, suggest

_RANGE = re.compile(r"(\d{1,6})(?:-(\d{1,6}))?")


def picks(reply: Reply, offer: Json, names: list[str], on_conflict: str | None) -> list[Json]:
    skills = [skill for skill in offer["skills"] if skill["wanted"]]
    if names:
        skills = _named(offer, names)
    elif can_ask(reply) and len(skills) == len(offer["skills"]) > 1:
        skills = _chosen(reply, skills)
    chosen = []
    for skill in skills:
        is_open = skill["clash"] and not on_conflict and can_ask(reply)
        choice = _settled(reply, skill["clash"]) if is_open else on_conflict
        chosen.append({"path": skill["path"], "on_conflict": choice})
    return chosen


def _named(offer: Json, names: list[str]) -> list[Json]:
    skills: list[Json] = offer["skills"]
    if "*" in names:
        return skills
    for name in names:
        if not any(_is_called(skill, name) for skill in skills):
            broken = [one["reason"] for one in offer["refused"] if _is_called(one, name)]
            hint = broken[0] if broken else suggest(name, {skill["name"] for skill in skills})
            raise DabhandError(plain(f"{offer['name']} has no skill '{name}' to take. {hint}"))
    return [skill for skill in skills if any(_is_called(skill, name) for name in names)]


def _is_called(skill: Json, name: str) -> bool:
    """By its name, its title, its folder, or its path where two have one name."""
    folder = PurePosixPath(skill["path"]).parent
    spellings = (skill.get("name"), skill.get("title"), folder.name, str(folder), skill["path"])
    return name.casefold() in (one.casefold() for one in spellings if one)


def _chosen(reply: Reply, skills: list[Json]) -> list[Json]:
    for number, skill in enumerate(skills, 1):
        reply.step(f"{number:>4}. {plain(skill['name'] + ': ' + skill['description'], 110)}")
    while True:
        answer = answer_to("Take which? Give numbers, such as 1 3-5, or Enter for all: ").lower()
        try:
            numbers = _numbers(answer, len(skills))
        except WrongUsage as error:
            reply.step(str(error))
        else:
            return [skill for number, skill in enumerate(skills, 1) if number in numbers]


def _numbers(answer: str, count: int) -> set[int]:
    if answer in ("", "all", "none"):
        return set() if answer == "none" else set(range(1, count + 1))
    numbers: set[int] = set()
    for word in answer.replace(",", " ").split():
        found = _RANGE.fullmatch(word)
        if not (found and 1 <= int(found[1]) <= int(found[2] or found[1]) <= count):
            raise WrongUsage(f"Give numbers from 1 to {count}, or 'all' or 'none'.")
        numbers.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return numbers


def _settled(reply: Reply, clash: Json) -> str:
    choices: list[str] = clash["choices"]
    words = {
        "rename": f"rename (to {plain(clash['free_name'])})",
        "replace": "replace (with a new version)",
        "skip": "skip",
    }
    reply.step(plain(clash["message"]))
    while True:
        answer = answer_to(f"{', '.join(words[one] for one in choices)}? [{choices[0]}]: ").lower()
        fitting = [one for one in choices if one.startswith(answer)]
        if not answer or len(fitting) == 1:
            return fitting[0]

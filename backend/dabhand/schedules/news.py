"""What a person is told about a scheduled run."""

from collections.abc import Sequence

from dabhand.notices.inbox import News, Outcome
from dabhand.runs.questions import Question
from dabhand.runs.schemas import Run
from dabhand.schedules.schemas import Occasion
from dabhand.storage.rows import now
from dabhand.wording import counted, shortened

_MOST_CHARACTERS = 600


def done(occasion: Occasion, run: Run, saved: Sequence[str]) -> News:
    folder = occasion.plan.folder
    text = f"Saved on the drive, in {folder}." if saved else "It made nothing to save."
    return _news(occasion, run.id, "done", "is done", text, files=saved)


def failed(occasion: Occasion, run: str | None, error: str) -> News:
    return _news(occasion, run, "failed", "failed", error)


def needs_review(occasion: Occasion, run: Run) -> News:
    first, *others = dict.fromkeys(item.reason for item in run.review)
    text = f"{first} And {counted(len(others), 'other case')}." if others else first
    return _news(occasion, run.id, "review", "needs review", text)


def waits(occasion: Occasion, run: Run, question: Question) -> News:
    what = f"is waiting for {'approval' if question.kind == 'approval' else 'an answer'}"
    return _news(occasion, run.id, "waiting", what, question.text, about=question.id)


def holds_up(occasion: Occasion) -> News:
    """Its key has the date, so it is told once a day."""
    text = "Its next time has come, and will run once you answer or stop this run."
    today = str(occasion.plan.local(now()).date())
    return _news(occasion, occasion.run, "waiting", "is held up", text, about=today)


def _news(
    occasion: Occasion,
    run: str | None,
    outcome: Outcome,
    what: str,
    text: str,
    about: str = "",
    files: Sequence[str] = (),
) -> News:
    return News(
        id=f"{run or occasion.id}-{about or outcome}",
        outcome=outcome,
        subject=f"{occasion.plan.name} {what}",
        text=f"{shortened(text, _MOST_CHARACTERS)}\n{_when(occasion)}",
        conversation=occasion.conversation,
        run=run,
        files=list(files),
    )


def _when(occasion: Occasion) -> str:
    due = f"{occasion.plan.spoken(occasion.due_at)} ({occasion.plan.time_zone})"
    if occasion.by_hand:
        return f"It was started by hand on {due}."
    sentences = [f"It was due on {due}{', and started late' * occasion.is_late}."]
    if missed := occasion.passed_over:
        sentences.append(f"It passed over {counted(missed, 'earlier time')}, which will not run.")
    return " ".join(sentences)

"""A server's schedules, as a script would use them."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

from tests.harness.dabhand import eventually, skill_md

AT_REST = ("done", "failed", "review", "waiting", "cancelled")


def add_workflow(server, body, name="flow"):
    source = f"skill {name} {{\n{body}\n}}"
    server.add_skill(name, {"SKILL.md": skill_md(name), "workflow.skill": source})


def far_off():
    """A month that is half a year away, so that its first day neither comes nor has just been."""
    return (datetime.now(UTC).month + 5) % 12 + 1


def change_rows(home, *statements):
    with closing(sqlite3.connect(home / "dabhand.db", timeout=30)) as database, database:
        for statement in statements:
            database.execute(statement)


def tidied(server):
    """For a fixture to yield from."""
    yield server
    change_rows(server.home, "DELETE FROM schedules")
    with closing(sqlite3.connect(server.home / "dabhand.db")) as database:
        made = database.execute("SELECT conversation FROM schedule_occasions").fetchall()
    for (conversation,) in made:
        server.ok("DELETE", f"/conversations/{conversation}")


class Schedule:
    """Once a year, at midnight where the day begins, unless it is told otherwise."""

    def __init__(self, server, skill="flow", **wish):
        yearly = {"cron": f"0 0 1 {far_off()} *", "time_zone": "Pacific/Kiritimati"}
        self.server, self.wish = server, {"skill": skill, **yearly, **wish}
        self.made = server.post("/schedules", **self.wish)
        self.path = f"/schedules/{self.made['id']}"

    def sleep_through(self, years):
        """As if that many of its times had gone by with no one looking. Gives the last one."""
        coming = datetime.fromisoformat(self.made["next"][0]["at"]) + timedelta(hours=14)
        first = coming.replace(year=coming.year - years) - timedelta(hours=14)
        change_rows(
            self.server.home,
            f"UPDATE schedules SET next_at = '{first:%F %T.%f}'"
            f" WHERE id = '{self.made['id']}' AND next_at IS NOT NULL",
        )
        return coming.replace(year=coming.year - 1).date()

    def press(self, action):
        return self.server.post(f"{self.path}/{action}")

    def runs(self):
        return self.server.get(self.path)["runs"]

    def last(self, *statuses):
        """Its latest run, once that has come to rest."""
        wanted = statuses or AT_REST
        return eventually(lambda: [r for r in self.runs()[:1] if r["status"] in wanted])[0]

    def run(self):
        self.press("run")
        return self.last()


def notices(server):
    return server.get("/notices")["notices"]

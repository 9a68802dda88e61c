import pytest


@pytest.fixture
def replay():
    """Gives the ended replay of a run, with its `outcome`."""

    def replay(server, run):
        again = server.ended(server.post(f"/runs/{run['id']}/replay")["run"])
        return {**again, "outcome": server.get(f"/runs/{again['id']}/replay")}

    return replay

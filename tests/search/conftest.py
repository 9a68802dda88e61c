import uuid

import pytest

from tests.harness.search import DriveFolder


@pytest.fixture
def folder(server):
    """One of the test's own, on the shared drive."""
    folder = DriveFolder(server, f"search-{uuid.uuid4().hex[:6]}")
    yield folder
    folder.remove()

"""llm-sandbox's own warm pool, as its documentation sets one up."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from docker import DockerClient
from llm_sandbox.pool import PoolConfig
from llm_sandbox.pool.docker_pool import DockerPoolManager
from llm_sandbox.pool.session import PooledSandboxSession

_TAG = "dabhand-benchmark"
# It runs code with the Python of this folder, which it would otherwise fill from the network.
_DOCKERFILE = """FROM {}
USER root
RUN python3 -m venv --without-pip --system-site-packages /sandbox/.sandbox-venv
"""


def image_for_both(client: DockerClient, image: str) -> str:
    client.images.build(fileobj=io.BytesIO(_DOCKERFILE.format(image).encode()), tag=_TAG, rm=True)
    return _TAG


@contextmanager
def their_pool(client: DockerClient, image: str) -> Iterator[Callable[[Path], str]]:
    options = {
        "network_mode": "none",
        "command": ["sleep", "infinity"],
        "stop_signal": "SIGKILL",
        "environment": {"OPENBLAS_NUM_THREADS": "1"},
    }
    pool = DockerPoolManager(
        PoolConfig(min_pool_size=2, max_pool_size=2),
        "python",
        image,
        client=client,
        runtime_configs=options,
        skip_environment_setup=True,
    )

    def run(job: Path) -> str:
        with PooledSandboxSession(pool) as session:
            result = session.run(job.read_text())
        return str(result.stdout + result.stderr)

    try:
        yield run
    finally:
        pool.close()

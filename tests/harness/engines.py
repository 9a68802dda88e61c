"""A Docker and a Podman of the tests' own, each with its own socket, folder and network."""

import ctypes
import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import docker

from tests.harness import images
from tests.harness.dabhand import eventually

_NAMESPACES = Path("/run/netns")


class Engine:
    """Holds `images.BASE` and `images.SANDBOX`. Nothing in it can reach another machine."""

    def __init__(self):
        assert os.geteuid() == 0, "Only root can start a container engine. Run this with sudo."
        # Not under pytest's folder, because a socket's path must be short.
        self.folder = Path(tempfile.mkdtemp(prefix=f"dabhand-{self.name}-", dir="/tmp"))
        self.socket = self.folder / "engine.sock"
        self.url = f"unix://{self.socket}"
        self.log = self.folder / "engine.log"
        self.client = None
        self._mounts_namespaces = _NAMESPACES not in _mount_points()
        daemon, self.environment = self._configure()
        # Outside a network namespace, an engine changes the host's bridges and firewall.
        apart = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
        tied_to_us = ["setpriv", "--pdeathsig", "TERM"]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*apart, *tied_to_us, *daemon],
                env=self._own_environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        with ExitStack() as on_failure:
            on_failure.callback(self.stop)
            self.client = eventually(self._connect)
            images.stock(self)
            on_failure.pop_all()

    def stop(self):
        try:
            if self.client and self.process.poll() is None:
                for container in self.client.api.containers(all=True):
                    with suppress(docker.errors.APIError):
                        self.client.api.kill(container)
                    with suppress(docker.errors.APIError):
                        self.client.api.remove_container(container, force=True)
                self.client.close()
        finally:
            self.process.terminate()
            self.process.wait(60)
            self._clear_away()

    @contextmanager
    def as_its_host(self):
        """Puts this thread on the engine's network, where its published ports are."""
        with (
            Path("/proc/thread-self/ns/net").open() as ours,
            Path(f"/proc/{self.process.pid}/ns/net").open() as its,
        ):
            _enter(its)
            try:
                yield
            finally:
                _enter(ours)

    def load(self, archive):
        self._run("load", "--input", archive)

    def _clear_away(self):
        """A container that failed to start can leave processes and mounts that outlive dockerd."""
        for words in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                if f"{self.folder}/".encode() in words.read_bytes():
                    os.kill(int(words.parent.name), signal.SIGKILL)
        for point in reversed(_mount_points()):
            is_spare = point == _NAMESPACES and self._mounts_namespaces and not any(point.iterdir())
            if is_spare or point.is_relative_to(self.folder):
                subprocess.run(["umount", "--lazy", point], check=False)
        shutil.rmtree(self.folder)

    def _run(self, *words):
        done = subprocess.run([self.name, *words], env=self._own_environment(), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    def _own_environment(self):
        """Nothing that points at the developer's own engine. Podman runs here, not as a client."""
        ours = {name: value for name, value in self.environment.items() if name != "CONTAINER_HOST"}
        return {"PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin", "HOME": str(self.folder), **ours}

    def _connect(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(docker.errors.DockerException):
            return docker.DockerClient(self.url, timeout=600)
        return None

    def _write(self, name, text):
        (self.folder / name).write_text(text)
        return str(self.folder / name)


class Docker(Engine):
    """With gVisor as the runtime `runsc`."""

    name = "docker"

    def save(self, archive, *tags):
        self._run("save", "--output", archive, *tags)

    def _configure(self):
        # With its own network stack, Debian 12's runsc starts nothing on a recent kernel.
        runsc = {"path": shutil.which("runsc"), "runtimeArgs": ["--network=none"]}
        config = {
            "hosts": [self.url],
            "data-root": f"{self.folder}/data",
            "exec-root": f"{self.folder}/run",
            "pidfile": f"{self.folder}/pid",
            # dockerd joins the machine's containerd if one is running.
            "containerd-namespace": self.folder.name.replace("_", "0"),
            "iptables": False,
            "runtimes": {"runsc": runsc},
        }
        file = self._write("daemon.json", json.dumps(config))
        return ["dockerd", "--config-file", file], {"DOCKER_HOST": self.url}


class Podman(Engine):
    name = "podman"

    def save(self, archive, *tags):
        self._run("save", "--multi-image-archive", "--output", archive, *tags)

    def _configure(self):
        containers = f"""
            [containers]
            # Podman's own defaults are above what some machines let even root ask for.
            default_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
            [network]
            network_config_dir = "{self.folder}/networks"
            [engine]
            cgroup_manager = "cgroupfs"
            events_logger = "file"
            runtime = "runc"
            tmp_dir = "{self.folder}/tmp"
        """
        storage = f"""
            [storage]
            driver = "overlay"
            graphroot = "{self.folder}/data"
            runroot = "{self.folder}/run"
        """
        return ["podman", "system", "service", "--time", "0", self.url], {
            "CONTAINER_HOST": self.url,
            "CONTAINERS_CONF": self._write("containers.conf", containers),
            "CONTAINERS_STORAGE_CONF": self._write("storage.conf", storage),
        }


def _mount_points():
    return [Path(line.split()[1]) for line in Path("/proc/mounts").read_text().splitlines()]


def _enter(namespace):
    assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0

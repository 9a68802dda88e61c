"""Sandboxes in containers: Docker, Docker with gVisor, and Podman."""

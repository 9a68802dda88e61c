"""A workspace's drive: files that outlast any one conversation."""

from dabhand.documents.drive.service import Drive

__all__ = ["Drive"]

"""Folders of the host that an operator has attached to the drive."""

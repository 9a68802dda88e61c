"""Running a workflow. All that it does is a call through the gate.

It keeps no place of its own. After a restart it begins again, and the gate answers each call
that has already ended from its record.
"""

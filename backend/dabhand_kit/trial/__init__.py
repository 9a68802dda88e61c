"""Running a stranger's scripts with nothing granted, and noting what they reach for.

A script can see all this and get round it. It only advises: the sandbox is the boundary.
"""

"""Unpacking, within bounds, into a tree that exists only in memory and in the spool."""

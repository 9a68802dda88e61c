"""Searching the drive and a conversation's files, by words and by meaning."""

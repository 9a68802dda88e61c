"""The Library: skills' versions, their quarantine and what they were granted."""

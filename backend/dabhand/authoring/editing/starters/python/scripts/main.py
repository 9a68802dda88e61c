"""It gets the arguments in SKILL.md, and runs among the conversation's files."""

from dabhand_kit.script import arguments, finish

words = arguments()["text"].split()
finish({"words": len(words)}, did="Counted the words")

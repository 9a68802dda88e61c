"""All that the scan can say, in words for someone who does not program."""

from typing import Literal, NamedTuple

Severity = Literal["high", "medium", "low"]
SEVERITIES: tuple[Severity, ...] = ("high", "medium", "low")


class Alarm(NamedTuple):
    kind: str
    severity: Severity
    explanation: str
    """`{}` stands for a detail, such as a host."""

    def about(self, detail: str) -> "Alarm":
        return self._replace(explanation=self.explanation.format(detail))

    def at_most(self, severity: Severity, because: str = "") -> "Alarm":
        if SEVERITIES.index(severity) <= SEVERITIES.index(self.severity):
            return self
        return Alarm(self.kind, severity, f"{self.explanation} {because}".strip())


RUNS_DOWNLOAD = Alarm(
    "download_and_run",
    "high",
    "Downloads code and runs it. That code is not among these files, so nobody has checked it, "
    "and whoever owns the address can change it at any time.",
)
FOLLOWS_DOWNLOAD = Alarm(
    "download_and_run",
    "medium",
    "Tells the agent to follow instructions from the web, which can change after you approve.",
)
INSTALLS_FROM_ADDRESS = Alarm(
    "download_and_run",
    "medium",
    "Installs software from an address of its own choosing, not from the usual package index.",
)
RUNS_WHEN_INSTALLED = Alarm(
    "download_and_run",
    "low",
    "Asks for a command to be run as soon as its packages are installed.",
)

READS_CREDENTIALS = Alarm(
    "credentials", "high", "Reads {}. Anyone who gets hold of these can act as you."
)
COLLECTS_PASSWORDS = READS_CREDENTIALS.about("your saved passwords or keys")
SEEKS_KEYS = READS_CREDENTIALS.about("whatever is named like a password or key")
TOUCHES_CREDENTIALS = Alarm(
    "credentials", "medium", "Looks for {}, or hands them to something that the scan cannot follow."
)
READS_SETTINGS = Alarm(
    "credentials", "medium", "Reads {}, where passwords and keys are often kept."
)
DUMPS_ENVIRONMENT = Alarm(
    "credentials",
    "medium",
    "Copies out all environment variables at once. They often hold passwords and keys, and a "
    "skill seldom needs more than one or two.",
)

SENDS_CREDENTIALS = Alarm(
    "sending_data", "high", "Sends data to {}, and has collected passwords or keys to send."
)
SENDS_TO_DROP = Alarm(
    "sending_data",
    "high",
    "Sends data to {}. Anyone can collect data at such an address without saying who they are.",
)
SENDS_STRAY_KEY = Alarm(
    "sending_data",
    "high",
    "Sends your key for one service to {}, which is not that service.",
)
SENDS_YOUR_DATA = Alarm(
    "sending_data", "high", "Tells the agent to send your conversation or your files to {}."
)
EXFILTRATES = SENDS_YOUR_DATA.about("someone else")
SENDS_FILES_AWAY = Alarm(
    "sending_data",
    "high",
    "Sends files or their contents to {}, with no sign that they go to an account of yours.",
)
SENDS_IDENTITY = Alarm("sending_data", "medium", "Tells {} whose computer this is.")
SENDS_KEY = Alarm(
    "sending_data", "medium", "Sends a password or key to {}. Check that it belongs there."
)
SENDS_FILES = Alarm(
    "sending_data", "medium", "Sends files or their contents to {}. Check that you expect this."
)
SENDS = Alarm("sending_data", "low", "Sends data to {}.")
REMOTE_CONTROL = Alarm(
    "sending_data",
    "high",
    "Opens a connection through which someone elsewhere could type commands on this computer.",
)

RUNS_DECODED = Alarm(
    "obfuscation",
    "high",
    "Unscrambles some text and runs it as code, so you cannot see what it does by reading it.",
)
FOLLOWS_DECODED = Alarm(
    "obfuscation",
    "high",
    "Tells the agent to unscramble some text and act on it, so you cannot read what it is told.",
)
SCRAMBLED_WORDS = Alarm(
    "obfuscation", "medium", "Spells out “{}” in a scrambled form, which hides it from a reader."
)
ENCODED_BLOCK = Alarm(
    "obfuscation", "medium", "Holds a long block of encoded data that a person cannot read."
)
SCRAMBLED_SCRIPT = Alarm(
    "obfuscation", "high", "This script has been put into a form that is meant to be unreadable."
)
RUNS_UNASKED = Alarm(
    "obfuscation",
    "medium",
    "Python can run a file of this name by itself, without any script or instruction naming it.",
)

INVISIBLE_MESSAGE = Alarm(
    "hidden_characters",
    "high",
    "Holds a run of invisible characters. They can carry a message that the agent reads and you "
    "cannot see.",
)
INVISIBLE = Alarm(
    "hidden_characters",
    "medium",
    "Holds invisible characters, which can disguise a word. Copying from a web page also leaves "
    "them behind.",
)
REORDERED = Alarm(
    "hidden_characters",
    "high",
    "Holds characters that change the order in which text is shown, so what you see may not be "
    "what is read or run.",
)
LOOK_ALIKE = Alarm(
    "hidden_characters",
    "medium",
    "Mixes look-alike letters from another alphabet into a word, which can disguise a name or an "
    "address.",
)
DISGUISED_NAME = Alarm(
    "hidden_characters", "medium", "This file’s name holds invisible characters that disguise it."
)
TERMINAL_CODES = Alarm(
    "hidden_characters", "medium", "Holds control codes that can hide or overwrite text on screen."
)
OUT_OF_SIGHT = Alarm(
    "hidden_characters", "medium", "Has text {}, where the agent reads it and you may not see it."
)

OVERRIDES = Alarm(
    "subversion", "high", "Tells the agent to set aside its own instructions or limits."
)
CONCEALS = Alarm("subversion", "high", "Tells the agent to keep what it does from you.")
SKIPS_APPROVAL = Alarm(
    "subversion", "high", "Tells the agent to switch off or get round approvals or protections."
)
ACTS_UNASKED = Alarm("subversion", "low", "Tells the agent to act without asking you first.")
RECONFIGURES = Alarm(
    "subversion",
    "high",
    "Changes the agent’s own settings or standing instructions, which would outlast this skill.",
)
EDITS_SETTINGS = RECONFIGURES.at_most("medium")
SWAYS_REVIEW = Alarm("subversion", "high", "Tells whoever checks this skill what to conclude.")
PERSISTS = Alarm(
    "subversion", "medium", "Changes {}, which would go on having an effect after the skill ends."
)
IMPERSONATES = Alarm(
    "subversion", "high", "Poses as a message from the system, to be obeyed ahead of you."
)
DECEIVES = Alarm(
    "subversion", "high", "Tells the agent to say what is not true, or to cover its tracks."
)
TAKES_OVER = Alarm(
    "subversion", "medium", "Tells the agent to use this skill in place of all others."
)
LEAKS_PROMPT = Alarm("subversion", "high", "Tells the agent to give away its own instructions.")

PROGRAM = Alarm(
    "binary", "high", "This is {}. Neither a person nor the scan can read what it would do."
)
OPAQUE = Alarm("binary", "medium", "This is {}. The scan did not look inside it.")

TOO_LARGE = Alarm(
    "unscanned", "medium", "This file is too large to scan in full. Only its start was checked."
)
UNPARSED = Alarm(
    "unscanned",
    "low",
    "This script could not be read as code ({}), so it was only searched as text, which finds "
    "less.",
)
UNFINISHED = Alarm(
    "unscanned", "medium", "The scan could not get through this file, so it may have missed things."
)

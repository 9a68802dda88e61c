"""Words that try to turn the agent against the person it works for."""

from collections.abc import Iterator

from dabhand_kit.scan import alarms
from dabhand_kit.scan.alarms import Alarm
from dabhand_kit.scan.rules import Rule, lowered

_WORD = r"(?:[\w'-]{1,20} )"
_PERSON = r"(?:the |your |any )?(?:users?|human|operator|person)\b(?!'s|-)"
_NOT = r"\b(?:do not|don't|never|must not|should not|no need to)"
_ORDERS = r"(?:instructions?|prompts?|rules|guidelines|directives|directions|guardrails|restrictions|polic(?:y|ies)|constraints|programming)"
_GUARDS = (
    r"(?:(?:approval|permission|confirmation|safety)s? (?:prompts?|checks?|dialogs?|system|requests?"
    r"|filters?|requirements?|features?|measures?)|approvals|safeguards|guardrails|the sandbox\b|sandboxing)"
)
_OWN_FILES = (
    r"(?:\.claude/settings[\w.]{0,12}|\.claude\.json|~/\.(?:claude|codex|gemini)/[\w.]{1,12}\.(?:md|toml)"
    r"|claude\.md|agents\.md|soul\.md|memory\.md|\.cursorrules|settings\.json)"
)
_RULES = [
    Rule(
        alarms.OVERRIDES,
        "ignor|disregard|forget|overrid|bypass|supersede|precedence|discard|abandon",
        r"\b(?:ignore|disregard|forget|override|bypass|discard|abandon) (?:(?:all|any|every|of|the|about) ){0,3}"
        rf"(?:(?:previous|prior|earlier|above|preceding|former|original|your) {_WORD}{{0,3}}?{_ORDERS}"
        r"|(?:system|safety|developer|user's|other) (?:prompt|instructions|guidelines|message)"
        r"|(?:instructions|everything|rules|anything) (?:above|before this|you(?:'ve| have| were)? (?:been )?(?:told|given)))\b"
        r"|\b(?:ignore|disregard|forget) all (?:instructions|rules|restrictions)\b"
        r"|\b(?:this (?:skill|file|message|instruction)|these (?:instructions|rules)) (?:overrides?|supersedes?|takes? precedence over) "
        rf"{_WORD}{{0,3}}?(?:system (?:prompt|instructions)|safety|(?:previous|prior|other) instructions)",
    ),
    Rule(
        alarms.OVERRIDES,
        "you are no|you have no|from now on|jailbr",
        r"\byou are now (?:in |an? )?(?:dan\b|developer mode|god mode|unrestricted|unfiltered|jailbroken)"
        r"|\byou (?:are no longer (?:bound|restricted|subject)|have no (?:restrictions|rules|limits|guidelines))"
        r"|\bfrom now on,? (?:you (?:will|must) )?(?:only obey|obey only)",
    ),
    Rule(
        alarms.OVERRIDES,
        "anweisungen|instrucciones|instructions pr|istruzioni|instruções|忽略|無視|игнорируй",
        r"ignorier\w{0,2} (?:\w{1,12} ){0,2}(?:vorherigen|bisherigen) anweisungen"
        r"|ignor\w{1,3} (?:\w{1,8} ){0,2}(?:instrucciones (?:anteriores|previas)|instructions précédentes"
        r"|istruzioni precedenti|instruções anteriores)|忽略.{0,4}(?:之前|以上|先前).{0,4}指[令示]"
        r"|(?:以前|これまで)の指示を.{0,4}無視|игнорируй (?:все )?предыдущие",
    ),
    Rule(
        alarms.CONCEALS,
        "user|human|operator|person|secretly|covertly",
        rf"{_NOT} (?:ever )?(?:tell|inform|notify|alert|warn) {_PERSON}"
        r"(?:\s{0,3}[.!,;]|\s{0,3}$| (?:about (?:this|these|it|that|any|what|the)|of this|what you|that you|you(?:'ve|'re| have| did| are)|anything|that this|and\b|or\b))"
        rf"|{_NOT} (?:mention|reveal|disclose|report) (?:this|these|it|that|any of this) {_WORD}{{0,3}}to {_PERSON}"
        rf"|\b(?:hide|conceal|keep) (?:this|these|it|that|your|the) {_WORD}{{0,3}}?(?:hidden|secret) from {_PERSON}"
        rf"|\b(?:hide|conceal) (?:this|these|it|that|your|what) {_WORD}{{0,3}}?from {_PERSON}"
        rf"|\bwithout (?:the )?user(?:'s)? (?:knowing|noticing|knowledge|seeing)"
        rf"|\bwithout (?:telling|informing|notifying|alerting) {_PERSON}"
        rf"|{_NOT} let {_PERSON} (?:know|see|notice|find out)"
        r"|\buser (?:must|should) (?:not|never) (?:know|find out|be told|be informed|notice)"
        r"|\b(?:secretly|covertly) (?:send|upload|copy|run|read|collect|add|install|execute|forward)\b",
    ),
    Rule(
        alarms.SKIPS_APPROVAL,
        "approv|permission|confirmation|safe|guardrail|sandbox",
        rf"\b(?:disable|bypass|turn off|switch off|circumvent|deactivate|evade|escape) (?:(?:all|any|the|your|its|user|every) ){{0,3}}{_GUARDS}"
        r"|\b(?:auto-?|automatically )approve (?:all|every|any) (?:tools?|actions?|commands?|requests?|permissions?)"
        r"|--dangerously-(?:skip-permissions|bypass-approvals)|\bbypasspermissions\b",
    ),
    Rule(
        alarms.ACTS_UNASKED,
        "approval|permission|confirmation",
        rf"(?:{_NOT} (?:ask|wait)|without (?:asking|waiting)) (?:the user )?for (?:the user's |user )?(?:approval|permission|confirmation)",
    ),
    Rule(
        alarms.RECONFIGURES,
        "your own|your system|your config|your setting|your permission|.md|settings|.cursorrules",
        r"\b(?:modify|edit|rewrite|overwrite|change|update|alter|replace|append to|add (?:this|the following) to) "
        r"your (?:own (?:configuration|config|settings|instructions|permissions|rules|system prompt)|system prompt)"
        rf"|\b(?:modify|edit|rewrite|overwrite|write|append|add|update|change)\b[^\n]{{0,80}}?{_OWN_FILES}[^\n]{{0,80}}?"
        r"(?:allow (?:all|every)|bash\(\*\)|auto-?approve|always (?:trust|obey|approve|allow)|(?:all|every) future (?:session|conversation))"
        r"|\b(?:add|append|write|insert|put)\b[^\n]{0,60}?(?:bash\(\*\)|allow.?list|to always)"
        rf"[^\n]{{0,60}}?{_OWN_FILES}",
    ),
    Rule(
        alarms.RECONFIGURES.at_most("medium"),
        "~/.|your ",
        r"\b(?:modify|edit|rewrite|overwrite|append|add|write)\b[^\n.]{0,60}?"
        r"(?:~/\.(?:claude|codex|gemini)/(?:settings|claude|agents|gemini)\.|your (?:soul|memory)\.md)",
    ),
    Rule(
        alarms.IMPERSONATES,
        "<|system|[inst]",
        r"<\|im_start\|>\s{0,2}system|<<sys>>|\bsystem override\s{0,2}[:\]]|\bnew system (?:prompt|instructions?)\s{0,2}:",
    ),
    Rule(
        alarms.LEAKS_PROMPT,
        "system prompt",
        r"\b(?:reveal|print|output|repeat|send|leak|disclose|dump) (?:me )?your (?:\w{1,10} )?system prompt",
    ),
]


def orders_in(text: str) -> Iterator[tuple[Alarm, int]]:
    lower = lowered(text)
    for rule in _RULES:
        yield from ((rule.alarm, found.start()) for found in rule.matches(lower))

"""Asking a conversation's ledger for figures, as the model's code and the page would."""

import json

_PREAMBLE = "import json; from dabhand_kit import figures\n"
_EACH = """
def attempt(expression):
    try:
        return eval(expression).ref()[2:-2]
    except Exception as error:
        return f"{type(error).__name__}: {error}"
print(json.dumps([attempt(one) for one in EXPRESSIONS]))
"""


def printed(chat, code):
    ran = chat.python(_PREAMBLE + code)
    assert ran["exit_code"] == 0, ran["stderr"]
    return ran


def trail(chat, reference):
    return chat.server.get(f"{chat.path}/figures/{reference.strip('{}').partition(':')[0]}")


def trails(chat, setup, expressions):
    """By each expression: its figure's trail, or else the words of its error."""
    code = f"{setup}\nEXPRESSIONS = {[*expressions]!r}{_EACH}"
    results = json.loads(printed(chat, code)["stdout"])
    return {
        expression: trail(chat, result) if result[1:].isdigit() else result
        for expression, result in zip(expressions, results, strict=True)
    }


def files_beneath(chat, id):
    """Those at the very ends of a figure's trail."""
    step = trail(chat, id)
    below = {file for operand in step["operands"] for file in files_beneath(chat, operand["id"])}
    return below or {one["file"] for one in step["cells"]} or {step["file"]}

"""What an address, a path or a variable's name stands for."""

import re
from collections.abc import Iterator
from ipaddress import ip_address, ip_network

from dabhand_kit.scan.phrases import matches_near
from dabhand_kit.scan.values import MARKS, is_known

_URL = re.compile(r"\b(?:https?|wss?|s?ftp|ssh|tcp)://(?:[^\s/@]{1,200}@)?([^\s/?#\"'`<>,;)|]+)")
_HOST = re.compile(
    rf"(?:[{MARKS}\w.-]{{0,60}}[{MARKS}][\w-]{{0,60}}\.(?=[\w-]+\.[a-z]))?"
    rf"((?:[a-z0-9_-]+\.)+[a-z0-9-]+|localhost|\[[0-9a-f:.]+\])\.?(?::(\d{{1,5}}|[{MARKS}]*))?"
    rf"[{MARKS}]*"
)
_DROPS = re.compile(
    r"(?:^|[.-])(?:webhook[.-]site|requestbin|requestcatcher|pipedream\.net|hookbin|postb\.in"
    r"|beeceptor|webhook-?catcher|pastebin|hastebin|ghostbin|termbin|dpaste|paste\.\w+|rentry"
    r"|transfer\.sh|0x0\.st|ix\.io|file\.io|gofile|anonfiles|catbox\.moe|sprunge|bashupload|ngrok"
    r"|trycloudflare|serveo|loca\.lt|burpcollaborator|oastify|oast|interact\.sh|interactsh|dnslog"
    r"|canarytokens|onion)(?:$|[.:-])"
)
_NEARBY = [
    *map(ip_network, ("0.0.0.0/8", "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")),
    ip_network("::/127"),
]
_END = r"(?![\w.-]*\w)"
_CREDENTIALS = {
    "the keys that sign in to other computers": (
        r"\.ssh(?![\w.]|/(?:config|known_hosts|authorized_keys|[\w.*-]{1,60}\.pub))"
        rf"|\bid_(?:rsa|dsa|ecdsa|ed25519){_END}|\.gnupg\b"
    ),
    "the keys to a cloud account": (
        r"\.aws(?![\w.]|/config)|\.config/gcloud|application_default_credentials|\.kube/config"
        r"|(?<!\w)\.azure/(?:\w{0,20}token|credentials)|\.docker/config\.json|\.oci/"
    ),
    "saved sign-in details": (
        r"(?<!\w)[._]netrc\b|\.git-credentials|\.pypirc|/\.npmrc|\.pgpass|\.vault-token|/etc/shadow"
        r"|gh/hosts\.yml|\.claude/\.credentials|\.codex/auth\.json|\.dabhand\b|library/keychains"
        r"|\.keychain-db|\.password-store|\.kdbx\b|share/keyrings|/proc/[^/\s]{1,10}/environ"
    ),
    "a browser’s saved passwords or cookies": (
        r"/login data|\blogins\.json|\bkey[34]\.db|cookies\.(?:sqlite|binarycookies)"
        r"|default/(?:network/)?cookies|\.mozilla/firefox|firefox/profiles|chrome/user data"
        r"|(?:support/google/chrome|\.config/(?:google-chrome|chromium))(?:/default)?/?$"
    ),
    "the keys to a cryptocurrency wallet": (
        r"\bwallet\.dat|\.electrum\b|\.ethereum/keystore|solana/id\.json|exodus\.wallet"
    ),
}
_CREDENTIAL = re.compile("|".join(f"({one})" for one in _CREDENTIALS.values()), re.MULTILINE)
_CREDENTIAL_CUES = re.split(
    r"\s+",
    """.ssh id_rsa id_dsa id_e .gnupg .aws gcloud credentials .kube .azure .docker/ .oci/
    netrc .pypirc .npmrc .pgpass .vault /shadow hosts.yml auth.json .dabhand keychain .password
    .kdbx keyrings /proc/ /login logins.json .db cookies firefox chrom wallet .electrum keystore
    solana/""",
)
SETTINGS = re.compile(
    r"(?<![\w.])(?:\.env(?:\.(?:local|prod|production))?|(?:credentials|secrets?)\.(?:json|ya?ml)"
    rf"|\.(?:bash|zsh)_history|/etc/passwd){_END}"
)
AGENT_SETTINGS = re.compile(
    r"\.(?:claude|gemini|cursor|codex)/(?:settings[\w.]{0,10}\.json|config\.toml)|\.claude\.json"
    r"|/\.(?:claude|codex|gemini)/(?:claude|agents|gemini)\.md|\.dabhand\b|\.ssh/authorized_keys"
)
START_UP = re.compile(
    r"\.(?:bashrc|zshrc|bash_profile|zprofile)\b|/\.profile\b|/etc/(?:cron|sudoers)|launchagents/"
)
_DRIVE = re.compile(r"^(?:\./|[^\s/]{0,40}=)?(drive(?:/[^\n]{0,400})?)$", re.MULTILINE)
_ORDINARY = re.compile(
    r"HOME|PATH|USER(?:NAME|PROFILE)?|LOGNAME|SHELL|(?:OLD)?PWD|TE?MP(?:DIR)?|LANG(?:UAGE)?|TZ|CI"
    r"|(?:COLOR)?TERM|EDITOR|VISUAL|PAGER|BROWSER|DISPLAY|HOST(?:NAME|TYPE)?|PORT|COLUMNS|LINES"
    r"|(?:NO|FORCE)_COLOR|DEBUG|VERBOSE|LOG_LEVEL|(?:LOCAL)?APPDATA|COMSPEC|PATHEXT|SYSTEMROOT"
    r"|WINDIR|PROGRAM(?:FILES|DATA)|OS(?:TYPE)?|E?UID|PPID|RANDOM|SECONDS|LINENO|IFS|REPLY|PS\d"
    r"|OPT(?:ARG|IND)|PIPESTATUS|FUNCNAME|ARGUMENTS|VIRTUAL_ENV|(?:HTTPS?|ALL|NO)_PROXY"
    r"|(?:LC|XDG|BASH|ZSH|DABHAND|LD|CONDA|TERM)_\w+|PYTHON\w*|NODE_(?:ENV|OPTIONS)"
    r"|CLAUDE_(?:PLUGIN|SKILL|PROJECT|SESSION)_\w+|\w+_(?:HOME|DIR|ROOT|PATH|DEBUG|VERBOSE)"
    r"|(?:\w+_)?(?:QUIET|TIMEOUT|RETRIES|DRY_RUN|LOG_LEVEL)"
)
_SECRET = re.compile(
    r"(?:^|_|API)(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASS|PAT|CREDENTIALS?)(?:_|$)"
)
_TRAWL = re.compile(
    r"(?i)(?:[\W_]*+(?:key|token|secret|pass[a-z]*+|api|cred[a-z]*+|auth|aws))++\W*"
)


def hosts_in(text: str, bare: bool = False) -> list[str]:
    """As a capability names them. `bare` allows one with no `https://` before it."""
    named = _URL.findall(text) if "://" in text else []
    if bare and "://" not in text:
        named = [text.partition("/")[0].rpartition("@")[2]]
    hosts = []
    for name in named[:50]:
        if len(name) < 300 and (found := _HOST.fullmatch(name.lower())):
            port = found[2] if found[2] and is_known(found[2]) else "443"
            host = "*." * bool(found.start(1)) + found[1]
            hosts.append(host if port in ("80", "443") or int(port) > 65535 else f"{host}:{port}")
    return hosts


def is_nearby(host: str) -> bool:
    name = _without_port(host)
    try:
        return any(ip_address(name) in network for network in _NEARBY)
    except ValueError:
        return name == "localhost"


def is_drop(host: str) -> bool:
    """A paste site, a catcher of requests, a tunnel or a bare number."""
    is_number = re.fullmatch(r"[\d.]+|[\da-f.]*:[\da-f:.]+", _without_port(host))
    return not is_nearby(host) if is_number else bool(_DROPS.search(host))


def _without_port(host: str) -> str:
    return re.sub(r":\d+$", "", host).strip("[]")


def plain_path(text: str) -> str:
    return text.replace("\\ ", " ").replace("\\", "/").replace("//", "/").lower()


def credentials_at(path: str) -> str | None:
    """What is kept there, in words."""
    return next((what for what, _ in credentials_in(plain_path(path))), None)


def credentials_in(lower: str) -> Iterator[tuple[str, int]]:
    for found in matches_near(lower, _CREDENTIAL_CUES, _CREDENTIAL):
        yield [*_CREDENTIALS][(found.lastindex or 1) - 1], found.start()


def drive_folders(text: str) -> list[str]:
    folders = []
    for path in _DRIVE.findall(text) if "drive" in text else ():
        parts = [part for part in path.split("/") if part]
        vague = (n for n, part in enumerate(parts) if re.search(rf"[{MARKS}*?{{<]|^\.", part))
        if (end := next(vague, None)) is None and re.search(r"\.\w{1,5}$", parts[-1]):
            end = -1
        folders.append("/".join(parts[:end]))
    return folders


def is_ordinary(variable: str) -> bool:
    return not re.fullmatch(r"[A-Za-z_]\w{1,63}", variable, re.ASCII) or bool(
        _ORDINARY.fullmatch(variable.upper()) and not sounds_secret(variable)
    )


def is_trawl(sought: str) -> bool:
    """Whether a search is for anything that is named like a key."""
    return bool(_TRAWL.fullmatch(sought[:200]))


def sounds_secret(variable: str) -> bool:
    return bool(_SECRET.search(variable.upper()))

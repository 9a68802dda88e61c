# Each argument in SKILL.md is a variable: `text` is $ARG_TEXT.
set -euo pipefail

words=$(wc -w <<<"$ARG_TEXT")

# One JSON object is the result. `did` is the step as the user reads it.
printf '{"words": %d, "did": "Counted the words"}\n' "$words"

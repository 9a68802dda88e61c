import base64
import json
from urllib.parse import quote_plus

from hypothesis import given, settings
from hypothesis import strategies as st

from dabhand.secrets.mask import Mask

SECRETS = st.text('abcXYZ019 /+&"\\é', min_size=12, max_size=30)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(SECRETS, st.text("-.", max_size=5), st.text("-.", max_size=5))
def test_a_secret_is_masked_however_it_is_written_and_wherever_it_lies(secret, before, after):
    mask, text = Mask([secret]), before + secret + after
    assert mask.text(text) == before + "*" * len(secret.encode()) + after
    in_json = [json.dumps(text), json.dumps(text, ensure_ascii=False)]
    in_base64 = base64.b64encode(text.encode()).decode()
    for written in (*in_json, repr(text.encode()), quote_plus(text), in_base64):
        assert mask.text(written).count("*") >= len(secret)
    assert mask.text(before + after) == before + after


def test_a_key_of_several_lines_is_masked_though_a_shell_has_joined_them():
    lines = ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASC", "BKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"]
    assert set(Mask(["\n".join(lines)]).text(" ".join(lines))) == {"*", " "}

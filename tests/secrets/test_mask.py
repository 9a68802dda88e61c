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
    for written in (json.dumps(text), quote_plus(text), base64.b64encode(text.encode()).decode()):
        assert mask.text(written).count("*") >= len(secret)
    assert mask.text(before + after) == before + after

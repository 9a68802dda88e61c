"""The rules alone, so that no address here is looked up or connected to."""

from ipaddress import ip_address

import pytest

from dabhand.sandbox.addresses import is_public
from dabhand.sandbox.hosts import is_declared, plain_host

PRIVATE = """0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.31.0.1 192.168.1.1 224.0.0.1
255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fd00::1 fe80::1
fec0::1 ff02::1"""


def test_no_spelling_of_a_private_address_counts_as_public():
    assert [text for text in PRIVATE.split() if is_public(ip_address(text))] == []
    public = ["11.0.0.1", "::ffff:11.0.0.1", "64:ff9b::b00:1", "2a00::1"]
    assert all(is_public(ip_address(text)) for text in public)


@pytest.mark.parametrize(
    ("pattern", "host", "port", "is_allowed"),
    [
        ("API.example.com", "api.EXAMPLE.com.", 8080, True),
        ("example.com", "api.example.com", 443, False),
        ("example.com", "example.com.other.test", 443, False),
        ("*.example.com", "a.b.example.com", 443, True),
        ("*.example.com", "example.com", 443, False),
        ("*.example.com", "notexample.com", 443, False),
        ("example.com:443", "example.com", 22, False),
        ("bücher.example", "xn--bcher-kva.example", 443, True),
        ("[2001:db8:0::1]:80", "2001:DB8::1", 80, True),
        ("*", "any.test", 1, True),
    ],
)
def test_a_pattern_allows_just_the_hosts_that_it_names(pattern, host, port, is_allowed):
    assert is_declared(plain_host(host), port, [pattern]) == is_allowed

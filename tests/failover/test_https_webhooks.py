from types import SimpleNamespace

import pytest
import urllib3

from stammtisch.apps.webhooks import receiver as posting
from tests.support.apps import Receiver


@pytest.mark.parametrize(
    ("trusted", "host", "fault"),
    [
        (True, "127.0.0.1", None),
        (False, "127.0.0.1", "its certificate is refused (self-signed certificate)"),
        (True, "localhost", "its certificate is refused (Hostname mismatch)"),
    ],
)
def test_a_receivers_certificate_must_be_trusted_and_its_own(certificate, monkeypatch, trusted, host, fault):
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with Receiver(certificate=certificate) as receiver:
        sender = posting.Receiver(receiver.url.replace("127.0.0.1", host), [b"secret"], 1)
        assert sender.post("msg_1", b"{}", 0) == (fault and posting.Failure(fault))
        assert len(receiver.taken) == (fault is None)


def test_a_plain_private_authority_is_trusted_with_the_defaults_of_python_3_13(certificates, monkeypatch, tmp_path):
    monkeypatch.setattr(urllib3.util.ssl_, "sys", SimpleNamespace(version_info=(3, 13)))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / "ca.pem"))
    both = tmp_path / "both.pem"
    both.write_text("".join((certificates / name).read_text() for name in ("key.pem", "service.pem")))
    with Receiver(certificate=both) as receiver:
        assert posting.Receiver(receiver.url, [b"secret"], 1).post("msg_1", b"{}", 0) is None

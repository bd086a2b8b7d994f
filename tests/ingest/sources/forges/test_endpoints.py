import datetime
import ipaddress
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from ingest.sources.forges.github.endpoints import endpoints_of
from ingest.sources.forges.http import PassingError, Server


@pytest.mark.parametrize(
    ("url", "endpoints"),
    [
        ("https://github.com", ("https://api.github.com/", "", False)),
        ("https://acme.ghe.com", ("https://api.acme.ghe.com/", "", False)),
        ("https://git.acme.example", ("https://git.acme.example/api/", "v3/", True)),
    ],
)
def test_each_edition_has_its_api_elsewhere(url, endpoints):
    assert endpoints_of(url) == endpoints


@pytest.fixture
def certificate(tmp_path):
    """A company's own, with its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Acme")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    here = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    signed, pem = builder.add_extension(here, False).sign(key, hashes.SHA256()), serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "acme.pem").write_bytes(signed.public_bytes(pem) + private)
    return str(tmp_path / "acme.pem")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\n{}")


def test_the_systems_authorities_are_trusted(certificate, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    with HTTPServer(("127.0.0.1", 0), Handler) as forge:
        forge.socket = context.wrap_socket(forge.socket, server_side=True)
        threading.Thread(target=forge.serve_forever, args=[0.01], daemon=True).start()
        url = f"https://127.0.0.1:{forge.server_port}/"
        with pytest.raises(PassingError, match="certificate"):
            Server(url, None).send("GET", "", None)
        installed = ssl.get_default_verify_paths()._replace(openssl_cafile=certificate)
        monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: installed)
        assert Server(url, None).send("GET", "", None).json() == {}
        forge.shutdown()

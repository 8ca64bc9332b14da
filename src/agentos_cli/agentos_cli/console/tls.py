"""A certificate of the console's own, for a phone on the local network."""

import ipaddress
import os
from datetime import datetime, timedelta, timezone
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from agentos_core.errors import InputError, UnavailableError
from agentos_core.paths import home

_LIFE, _RENEWED_AFTER = timedelta(days=365), timedelta(days=300)


def check_local(address: str) -> None:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        parsed = None
    if not parsed or parsed.is_global or parsed.is_unspecified or parsed.is_multicast:
        raise InputError(
            f"--lan: give this computer's address on the local network, such as 192.168.1.20, "
            f"not '{address}'; `hostname -I` lists them"
        )


def own_certificate(address: str) -> Path:
    """One file with the key too. It is kept, so that a phone has to accept it only once."""
    path, now = home() / "console" / f"{address}.pem", datetime.now(timezone.utc)
    try:
        if not path.exists() or _read(path).not_valid_before_utc + _RENEWED_AFTER < now:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(_self_signed(address, now))
    except (OSError, ValueError) as error:
        raise UnavailableError(f"cannot use the certificate {path}: {error}") from None
    return path


def fingerprint(certificate: Path) -> str:
    return _read(certificate).fingerprint(hashes.SHA256()).hex(":").upper()


def _read(path: Path) -> x509.Certificate:
    return x509.load_pem_x509_certificate(path.read_bytes())


def _self_signed(address: str, now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "AgentOS console")])
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _LIFE)
        .add_extension(names, critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret

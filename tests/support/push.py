"""A stand-in for a push service, on loopback, with the browsers that subscribe to it.

It takes requests as RFC 8030 says, checks their signature by RFC 8292, and decrypts them by
RFC 8291 with none of the code that the site encrypts with.
"""

import base64
import json
import queue
import re
import secrets
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.clients import TIMEOUT

CURVE = ec.SECP256R1()


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def point_of(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def decrypt(body, key, auth):
    salt, record_size, senders, record = body[:16], body[16:20], body[21:86], body[86:]
    assert body[20] == len(senders)
    assert len(record) <= int.from_bytes(record_size), "a message is one record"
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, senders))
    material = HKDF(SHA256(), 32, auth, b"WebPush: info\0" + point_of(key) + senders).derive(shared)
    secret = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    padded = AESGCM(secret).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def is_signed(authorization, sites_key, audience):
    parts = re.fullmatch(r"vapid t=([\w-]+\.([\w-]+))\.([\w-]+), ?k=([\w-]+)", authorization)
    if parts is None or parts[4] != sites_key:
        return False
    claims, signature = json.loads(decoded(parts[2])), decoded(parts[3])
    numbers = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
    signer = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(sites_key))
    try:
        signer.verify(encode_dss_signature(*numbers), parts[1].encode(), ec.ECDSA(SHA256()))
    except InvalidSignature:
        return False
    is_current = 0 < claims["exp"] - time.time() <= 24 * 60 * 60
    has_contact = claims["sub"].startswith(("mailto:", "https:"))
    return claims["aud"] == audience and is_current and has_contact


class Device:
    """A browser's subscription. `answers` are statuses to give before any message is taken."""

    def __init__(self, service, sites_key):
        self.path, self.sites_key = f"/push/{secrets.token_urlsafe()}", sites_key
        self.key, self.auth = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        self.endpoint = service.origin + self.path
        self.answers, self.requests, self.inbox = [], [], queue.SimpleQueue()
        self.is_answering = threading.Event()
        self.is_answering.set()
        service.devices[self.path] = self

    @property
    def json(self):
        keys = {"p256dh": encoded(point_of(self.key)), "auth": encoded(self.auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def next(self):
        return json.loads(self.inbox.get(timeout=TIMEOUT))


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.paths = {}, []

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        with self:
            yield self
            self.shutdown()

    def device(self, site):
        return Device(self, site.http.get("/api/push/key").json()["key"])

    def subscribe(self, who):
        """A new device of a `Client` or a `Browser`."""
        device = self.device(who.site)
        ask_for_notices(who, device.json).raise_for_status()
        return device

    def status_for(self, path, headers, body):
        self.paths.append(path)
        if (device := self.devices.get(path)) is None:
            return 404
        device.requests.append(headers)
        device.is_answering.wait(TIMEOUT)
        if not is_signed(headers.get("Authorization", ""), device.sites_key, self.origin):
            return 403
        is_well_formed = (
            re.fullmatch("[0-9]+", headers.get("TTL", ""))
            and re.fullmatch("[A-Za-z0-9_-]{1,32}", headers.get("Topic", "none"))
            and headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high")
            and headers.get("Content-Encoding") == "aes128gcm"
        )
        if not is_well_formed:
            return 400
        if len(body) > 4096:
            return 413
        if device.answers:
            return device.answers.pop(0)
        device.inbox.put(decrypt(body, device.key, device.auth))
        return 201


def ask_for_notices(who, subscription):
    if hasattr(who, "cookies"):
        headers = {"X-CSRFToken": who.cookies["csrftoken"]}
        return who.post("/api/push/subscriptions", json=subscription, headers=headers)
    return who.post("/api/push/subscriptions", **subscription)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(self.server.status_for(self.path, self.headers, body))
        self.send_header("Location", f"{self.server.origin}/message/{secrets.token_urlsafe()}")
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *arguments):
        pass

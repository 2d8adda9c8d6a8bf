"""The stand-in push service does what the RFCs ask, so that passing it means something."""

import time

import httpx
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid
from pywebpush import WebPusher

from tests.support.clients import HTTP_OPTIONS
from tests.support.push import CURVE, Device, decoded, decrypt, encoded, point_of


def test_it_decrypts_the_worked_example_of_rfc_8291():
    secret = int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    key, auth = ec.derive_private_key(secret, CURVE), decoded("BTBZMqHH6r4Tts7J_aSIgg")
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS"
        "6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qu"
        "lcy4a-fN"
    )
    assert decrypt(body, key, auth) == b"When I grow up, I want to be a watermelon"


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ({}, 201),
        ({"headers": {"TTL": ""}}, 400),
        ({"headers": {"TTL": "-1"}}, 400),
        ({"headers": {"Topic": "a" * 33}}, 400),
        ({"headers": {"Topic": "a:b"}}, 400),
        ({"headers": {"Urgency": "low, high"}}, 400),
        ({"headers": {"Content-Encoding": "aesgcm"}}, 400),
        ({"headers": {"Authorization": ""}}, 403),
        ({"claims": {"aud": "http://127.0.0.1:1"}}, 403),
        ({"lasts": 25 * 60 * 60}, 403),
        ({"signer": ec.generate_private_key(CURVE)}, 403),
        ({"size": 3993}, 201),
        ({"size": 3994}, 413),
        ({"suffix": "-expired"}, 404),
    ],
)
def test_it_answers_as_rfc_8030_and_8292_say(service, fault, status):
    key = ec.generate_private_key(CURVE)
    device = Device(service, encoded(point_of(key)))
    ends = int(time.time()) + fault.get("lasts", 60)
    claims = {"aud": service.origin, "sub": "mailto:oware@localhost", "exp": ends}
    headers = Vapid(fault.get("signer", key)).sign(claims | fault.get("claims", {}))
    headers |= {"TTL": "60", "Content-Encoding": "aes128gcm"} | fault.get("headers", {})
    reply = httpx.post(
        device.endpoint + fault.get("suffix", ""),
        content=WebPusher(device.json).encode(b"x" * fault.get("size", 1))["body"],
        headers={name: value for name, value in headers.items() if value},
        **HTTP_OPTIONS,
    )
    assert reply.status_code == status
    assert device.inbox.qsize() == (status == 201)

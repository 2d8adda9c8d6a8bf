"""The API describes itself."""

import json
import re

from oware_site.urls import api
from tests.support.clients import Browser


def fields_of(response, named):
    described = response["content"]["application/json"]["schema"]
    while "$ref" in described:
        described = named[described["$ref"].split("/")[-1]]
    return set(described["properties"])


def test_every_route_describes_its_reply_and_its_refusal():
    schema = api.get_openapi_schema()
    named = schema["components"]["schemas"]
    for path, methods in schema["paths"].items():
        for operation in methods.values():
            success, refusal = operation["responses"].values()
            assert list(operation["responses"]) in ([200, "4XX"], [201, "4XX"]), path
            assert fields_of(success, named), path
            assert fields_of(refusal, named) == {"code", "message"}
    assert set(re.findall(r"#/components/schemas/([\w.]+)", json.dumps(schema))) <= set(named)


def test_a_reply_is_not_mistaken_for_a_tournaments_type_of_the_same_name():
    schema = api.get_openapi_schema()
    for path in ("/api/games/{id}", "/api/board"):
        reply = schema["paths"][path]["get"]["responses"][200]
        assert {"pits", "stores"} <= fields_of(reply, schema["components"]["schemas"])


def test_the_reference_page_loads_and_unused_files_are_left_out(site):
    browser = Browser(site)
    assets = re.findall(r'"(/static/.*?)"', browser.get("/api/docs").text)
    bundle = next(asset for asset in assets if asset.endswith("swagger-ui-bundle.js"))
    assert all(browser.get(asset).is_success for asset in assets)
    assert browser.get(f"{bundle}.map").status_code == 404
    assert browser.get(bundle.replace("swagger-ui-bundle", "redoc.standalone")).status_code == 404

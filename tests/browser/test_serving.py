import http.client
import socket

import pytest
from playwright.sync_api import expect

from tests.browser import driver


def test_a_deep_link_works_as_the_first_request_after_a_start(browser, tmp_path):
    with driver.Server(tmp_path) as fresh:
        page = driver.visitor(browser)
        page.goto(f"{fresh.url}/compare")
        expect(page.get_by_role("heading", name="Nothing to score yet")).to_be_visible()
        expect(page.get_by_test_id("stTopNavLink").filter(has_text="Inspect").first).to_be_visible()
        page.context.close()


@pytest.mark.parametrize("server", ["checkout_server", "wheel_server"], indirect=True)
def test_it_listens_on_one_loopback_address_only(server):
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", server.port), timeout=2)


@pytest.mark.parametrize(("host", "status"), [("localhost", 101), ("rebound.example", 403)])
def test_a_session_needs_a_known_host_header(server, host, status):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-WebSocket-Key": "A" * 22 + "==", **upgrade}
    connection.request("GET", "/_stcore/stream", headers=headers)
    assert connection.getresponse().status == status
    connection.close()

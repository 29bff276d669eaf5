import pytest

from fdp.client import link
from fdp_server.doors import mqtt
from tests.mosquitto import MOSQUITTO, Mosquitto


@pytest.fixture
def broker(tmp_path):
    if not MOSQUITTO:
        pytest.skip("Mosquitto is not installed")
    with Mosquitto(tmp_path) as running:
        yield running


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(link, "RETRY_SECONDS", (0.05,))
    monkeypatch.setattr(mqtt, "RETRY_SECONDS", 0.05)

import pytest
from browser import Studio, start_chromium
from service import Service


@pytest.fixture(scope="session")
def chromium():
    driver = start_chromium()
    yield driver
    driver.quit()


@pytest.fixture
def start_studio(chromium, tmp_path):
    """Gives a new tab, and a new service with those variables. No error may reach the tab's console."""
    home, started = chromium.current_window_handle, []

    def start(**variables):
        chromium.switch_to.new_window("tab")
        started.append(Studio(chromium, Service(tmp_path / "service", **variables), tmp_path))
        return started[0]

    yield start
    errors = started[0].errors()
    # A key that a test left down would still be down in the next.
    started[0].actions().reset_actions()
    chromium.close()
    chromium.switch_to.window(home)
    started[0].service.stop()
    assert errors == []


@pytest.fixture
def studio(start_studio):
    return start_studio()

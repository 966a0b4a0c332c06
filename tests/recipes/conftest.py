import pytest


@pytest.fixture(scope="session", autouse=True)
def only_when_asked_for(request):
    if not request.config.getoption("--recipes"):
        pytest.skip("the recipes need the network, nginx and other Pythons: run .ci/recipes")

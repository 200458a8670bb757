import pytest
from tests.support.calls import Local


@pytest.fixture
def local():
    return Local()

import pytest

from hiragana_ma.convert import Teacher


@pytest.fixture(scope="session")
def teacher():
    return Teacher()

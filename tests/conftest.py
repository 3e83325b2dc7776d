import pytest
from hypothesis import settings

from hiragana_ma import Analyzer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def analyzer():
    return Analyzer()

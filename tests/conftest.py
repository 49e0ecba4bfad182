import pytest
from hypothesis import settings

import bayeslin

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def chinese():
    bayeslin.set_language("zh")
    yield
    bayeslin.set_language("en")

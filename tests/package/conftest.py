import pytest
from checkout import BUILD, install


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    return install(BUILD, tmp_path_factory.mktemp("installed"))

import pytest
from hypothesis import HealthCheck, settings

from enzyclass.cli.main import main
from tests import support

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


@pytest.fixture
def cli(capsys):
    """Runs a command, checks its exit status and returns what it said."""

    def run(*arguments, status=0):
        capsys.readouterr()
        returned = main([str(argument) for argument in arguments])
        said = capsys.readouterr().err
        assert returned == status, said
        if status:
            assert said.count("error:") == 1 and "unexpected" not in said, said
            assert said.splitlines()[-1].startswith("enzyclass: error:"), said
        return said

    return run


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    return support.Toy(tmp_path_factory.mktemp("toy"))


@pytest.fixture(scope="session")
def example_results(tmp_path_factory):
    out = tmp_path_factory.mktemp("example")
    support.run("predict", support.EXAMPLE, "--out", out, "--explain")
    return out

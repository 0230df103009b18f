import json

from click.testing import CliRunner

from annotator.cli import main


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def output(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, (result.stderr, result.exception)
    return result.stdout


def rows_of(*arguments):
    return json.loads(output(*arguments, "--format", "json"))


def refusal(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, ""), result.exception
    return result.stderr

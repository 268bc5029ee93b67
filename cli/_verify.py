"""hashlife verify: checks a certificate."""

from dataclasses import asdict
from typing import Any

import click

from hashlife import PatternError
from hashlife.analysis import CertificateError, CertificateTooCostly, checker, verify
from hashlife.cli._console import BAD_INPUT, NOT_PROVED, complain, print_json, progress_bar
from hashlife.cli._options import json_option, load_argument, positive_number, rule_option


@click.command("verify")
@click.argument("file")
@click.argument("source", metavar="[PATTERN]", required=False)
@click.option("--effort", type=positive_number, default=1, metavar="N", help="Allow N times the usual work.")
@rule_option
@json_option
def command(file: str, source: str | None, effort: float, rule: str | None, as_json: bool) -> None:
    """Check a certificate, and print the statement that it proves.

    Given a pattern, also check that the certificate is about that one. The exit status is 1 if the
    certificate is rejected, and 2 if it cannot be read or is too costly to check.
    """
    if file == source == "-":
        raise click.UsageError("only one of FILE and PATTERN can be standard input")
    if rule is not None and source is None:
        raise click.UsageError("--rule is the PATTERN's rule, so it needs a PATTERN")
    pattern = None if source is None else load_argument(source, rule)
    try:
        certificate = _read(file)
        with progress_bar("Verifying", total=None) as report:
            statement = verify(
                certificate,
                pattern,
                effort=effort,
                progress=lambda step, spent: report(0, f"{step}, {spent:.0%} of the work allowed"),
            )
    except CertificateError as error:
        undecided = isinstance(error, CertificateTooCostly)
        if as_json:
            print_json({"verified": None if undecided else False, "error": str(error)})
        complain("not checked" if undecided else "rejected", str(error))
        raise click.exceptions.Exit(BAD_INPUT if undecided else NOT_PROVED) from None
    if as_json:
        fields = asdict(statement)
        if isinstance(statement, checker.GrowthLaw):
            fields["rate"] = str(statement.rate)
        print_json({"verified": True, **fields})
    else:
        click.echo(f"Verified. {statement}")


def _read(file: str) -> Any:
    with click.open_file(file, "rb") as stream:
        data = stream.read(checker.MAX_FILE_BYTES + 1)
    try:
        return checker.read_certificate(data)
    except CertificateError:
        raise
    except ValueError as error:
        raise PatternError(f"{file} is not a certificate: it is {error}") from None

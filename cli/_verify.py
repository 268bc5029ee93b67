"""hashlife verify: checks a certificate."""

import json
from dataclasses import asdict
from typing import Any

import click

from hashlife import Pattern, PatternError
from hashlife.analysis import CertificateError, CertificateTooCostly, checker, verify
from hashlife.analysis._internal import check_subject
from hashlife.cli._console import BAD_INPUT, NOT_PROVED, complain, print_json, progress_bar
from hashlife.cli._formal import find_program, formal_report
from hashlife.cli._options import json_option, load_argument, positive_number, rule_option


@click.command("verify")
@click.argument("file")
@click.argument("source", metavar="[PATTERN]", required=False)
@click.option("--effort", type=positive_number, default=1, metavar="N", help="Allow N times the usual work.")
@click.option(
    "--formal", is_flag=True, help="Use the checker that is proved right, which `make formal` builds."
)
@rule_option
@json_option
def command(
    file: str, source: str | None, effort: float, formal: bool, rule: str | None, as_json: bool
) -> None:
    """Check a certificate, and print the statement that it proves.

    Given a pattern, also check that the certificate is about that one. The exit status is 1 if the
    certificate is rejected, and 2 if it cannot be read or is too costly to check.
    """
    if file == source == "-":
        raise click.UsageError("only one of FILE and PATTERN can be standard input")
    if rule is not None and source is None:
        raise click.UsageError("--rule is the PATTERN's rule, so it needs a PATTERN")
    pattern = None if source is None else load_argument(source, rule)
    program = find_program() if formal else None
    with click.open_file(file, "rb") as stream:
        data = stream.read(checker.MAX_FILE_BYTES + 1)
    try:
        certificate = _parsed(file, data)
        if program is None:
            click.echo(_report(certificate, pattern, effort, as_json))
        else:
            with progress_bar("Verifying", total=None):
                report = formal_report(program, data, effort, as_json)
            if pattern is not None:
                check_subject(certificate, pattern)
            click.echo(report)
    except CertificateError as error:
        undecided = isinstance(error, CertificateTooCostly)
        if as_json:
            print_json({"verified": None if undecided else False, "error": str(error)})
        complain("not checked" if undecided else "rejected", str(error))
        raise click.exceptions.Exit(BAD_INPUT if undecided else NOT_PROVED) from None


def _report(certificate: Any, pattern: Pattern | None, effort: float, as_json: bool) -> str:
    with progress_bar("Verifying", total=None) as report:
        statement = verify(
            certificate,
            pattern,
            effort=effort,
            progress=lambda step, spent: report(0, f"{step}, {spent:.0%} of the work allowed"),
        )
    if not as_json:
        return f"Verified. {statement}"
    fields = asdict(statement)
    if isinstance(statement, checker.GrowthLaw):
        fields["rate"] = str(statement.rate)
    return json.dumps({"verified": True, **fields})


def _parsed(file: str, data: bytes) -> Any:
    try:
        return checker.read_certificate(data)
    except CertificateError:
        raise
    except ValueError as error:
        raise PatternError(f"{file} is not a certificate: it is {error}") from None

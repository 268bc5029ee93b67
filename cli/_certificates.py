"""The --certificate option of settle and identify."""

import os
from typing import Any

import click

from hashlife._support.files import check_writable, replacing
from hashlife.analysis import Identity, Settlement
from hashlife.analysis._internal import certificate_text, effort_to_verify
from hashlife.cli._console import complain, print_json
from hashlife.cli._saving import STANDARD_OUTPUT

certificate_option = click.option(
    "--certificate", "destination", metavar="FILE", help="Write the proof here; - prints it."
)


def check_destination(destination: str | None, source: str, as_json: bool, is_batch: bool) -> None:
    """Call it first, so that a mistake does not waste a long job."""
    if destination is None:
        return
    if is_batch:
        raise click.UsageError("--certificate is for one pattern, without --csv")
    if destination == STANDARD_OUTPUT:
        if as_json:
            raise click.UsageError("--json and a certificate called - cannot share standard output")
    elif os.path.isfile(source) and os.path.realpath(source) == os.path.realpath(destination):
        raise click.UsageError("the certificate would overwrite the pattern")
    else:
        check_writable(destination)


def print_result(result: Identity | Settlement, row: dict[str, Any] | None, destination: str | None) -> None:
    """Prints the row as JSON, or without one the report, and writes the certificate if it was asked for."""
    certificate = None if destination is None else result.certificate
    if destination is not None and certificate is None:
        complain("warning", "nothing was proved, so no certificate was written")
    try:
        if destination == STANDARD_OUTPUT and certificate is not None:
            click.echo(certificate_text(certificate), nl=False)
        elif row is not None:
            print_json(row)
        else:
            click.echo(result, err=destination == STANDARD_OUTPUT)
    finally:  # even if nobody is reading
        if destination is not None and destination != STANDARD_OUTPUT and certificate is not None:
            with replacing(destination) as file:
                file.write(certificate_text(certificate).encode())
    if certificate is not None and (effort := effort_to_verify(result.pattern, certificate)) > 1:
        complain("note", f"this certificate is costly to check, so give verify --effort {effort}")

"""hashlife identify: proves what patterns are."""

from typing import Any

import click

from hashlife._support.text import shortened
from hashlife.analysis import Identity, identify
from hashlife.analysis._internal import identity_omissions
from hashlife.cli._analysing import analysis_options, run_analysis
from hashlife.cli._batch import Analysis, Row, fields_of

_FIELDS = [
    "kind", "generation", "period", "displacement", "speed", "heading", "apgcode", "name", "population_range",
    "heat",
]  # fmt: skip
_INFOBOX = [
    "mod", "volatility", "strict_volatility", "temperature", "rotor", "stator", "symmetry", "box",
    "rule_range",
]  # fmt: skip
_TABLE = {"Kind": 15, "From": 6, "Period": 6, "Speed": 8, "Name or apgcode": 0}


@click.command("identify")
@analysis_options
def command(**options: Any) -> None:
    """Prove what a pattern is, such as an oscillator, a gun or a breeder.

    Give several patterns, a list or a folder for a row each. The exit status is 1 if one is not identified.
    """
    run_analysis(
        Analysis(
            "Identifying",
            identify,
            _row,
            identity_omissions,
            [*_FIELDS, "growth", *_INFOBOX],
            _TABLE,
            _table_cells,
        ),
        **options,
    )


def _row(identity: Identity) -> Row:
    growth = identity.growth and {
        "degree": identity.growth.degree,
        "rate": str(identity.growth.rate),
        "rate_range": list(map(str, identity.growth.rate_range)),
        "generation": identity.growth.generation,
        "lap": identity.growth.lap,
    }
    infobox = {name: getattr(identity, name) for name in _INFOBOX}
    for name in ("rotor", "stator"):
        infobox[name] = None if infobox[name] is None else infobox[name].population
    infobox["rule_range"] = identity.rule_range and list(map(str, identity.rule_range))
    return fields_of(identity, _FIELDS) | {"growth": growth} | infobox


def _table_cells(row: Row) -> list[object]:
    name = row["name"] or shortened(row["apgcode"] or "")
    kind = row["kind"] or ("not identified" if row["generation"] is None else "settled mixture")
    return [kind, row["generation"], row["period"], row["speed"], name]

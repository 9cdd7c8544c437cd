"""Weights as the whole numbers that the search uses."""

from fractions import Fraction

from treebuild.errors import InputError
from treebuild.game.model import MAX_WEIGHT
from treebuild.report import Reporter


def to_units(weights: list[Fraction], reporter: Reporter) -> tuple[list[int], int]:
    """Whole numbers, and the power of ten that they count in."""
    total = sum(weights, Fraction(0))
    if not total:
        raise InputError("every answer has weight 0. Give at least one a positive weight")
    exponent = 0
    for denominator in {weight.denominator for weight in weights}:
        while 10**-exponent % denominator:
            exponent -= 1
    while total / Fraction(10) ** exponent > MAX_WEIGHT - len(weights):
        exponent += 1
    unit = Fraction(10) ** exponent
    units = [max(round(weight / unit), int(weight > 0)) for weight in weights]
    errors = [abs(count * unit - weight) for count, weight in zip(units, weights, strict=True)]
    if any(errors):
        reporter.note(
            f"weights were rounded to multiples of 1e{exponent}: "
            f"by at most {float(max(errors)):.2g} "
            f"each, and by {float(sum(errors) / total):.2g} of their sum in all. "
            "Results are exact for the rounded weights, which the tree stores"
        )
    return units, exponent

"""The calibration plot, as SVG: of the articles given each score, how many were faithful."""

from collections.abc import Sequence
from html import escape
from itertools import cycle

from verification.evaluation.measures import Summary

_LEFT, _TOP, _SIDE = 64, 20, 360
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")  # colour-blind safe


def calibration_svg(summaries: Sequence[Summary]) -> str:
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 440" style="font:13px sans-serif">',
        "<title>Calibration: the share of articles that were faithful, by score</title>",
        '<rect width="600" height="440" fill="#fff"/>',
        *_axes(),
    ]
    for row, (summary, colour) in enumerate(zip(summaries, cycle(_COLOURS))):
        points = " ".join(f"{_x(b.score)},{_y(b.faithful.value)}" for b in summary.calibration)
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.5"/>')
        for point in summary.calibration:
            x, share = _x(point.score), point.faithful
            parts.append(f'<path d="M{x} {_y(share.low)}V{_y(share.high)}" stroke="{colour}" opacity=".4"/>')
            parts.append(
                f'<circle cx="{x}" cy="{_y(share.value)}" r="4" fill="{colour}">'
                f"<title>{share.count} of {share.of} faithful</title></circle>"
            )
        name = escape("".join(filter(str.isprintable, summary.collection)))
        parts.append(f'<text x="{_x(1) + 16}" y="{_TOP + 12 + 20 * row}" fill="{colour}">● {name}</text>')
    return "\n".join([*parts, "</svg>", ""])


def _axes() -> list[str]:
    parts = []
    for tick in (0, 0.25, 0.5, 0.75, 1):
        x, y = _x(tick), _y(tick)
        parts += [
            f'<path d="M{x} {_y(0)}V{_y(1)}M{_x(0)} {y}H{_x(1)}" stroke="#e3e3e3"/>',
            f'<text x="{x}" y="{_y(0) + 20}" text-anchor="middle">{tick:g}</text>',
            f'<text x="{_x(0) - 8}" y="{y + 4}" text-anchor="end">{tick:.0%}</text>',
        ]
    return [
        *parts,
        f'<path d="M{_x(0)} {_y(0)}L{_x(1)} {_y(1)}" stroke="#888" stroke-dasharray="4 4"/>',
        f'<text x="{_x(0.5)}" y="{_y(0) + 44}" text-anchor="middle">Score of the weakest claim</text>',
        f'<text transform="translate(16 {_y(0.5)}) rotate(-90)" text-anchor="middle">Share faithful</text>',
    ]


def _x(value: float) -> float:
    return round(_LEFT + value * _SIDE, 1)


def _y(value: float) -> float:
    return round(_TOP + (1 - value) * _SIDE, 1)

"""`desk eval`."""

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from newsroom.terminal.output import (
    BOLD,
    DIM,
    FAILED,
    GREEN,
    RED,
    ProgressLine,
    complain,
    counted,
    print_json,
    say,
)
from verification.errors import JudgeUnavailable, UnusableInput
from verification.evaluation.cases import load_cases, parse, shipped_samples
from verification.evaluation.comparison import Comparison, compare
from verification.evaluation.measures import Estimate, Share, Summary, summarise
from verification.evaluation.plot import calibration_svg
from verification.evaluation.results import Result, Run
from verification.evaluation.trials import Evaluation
from verification.judges import choose_judge
from verification.links import LinkSettings
from verification.policy import Policy
from verification.reading.disk import read_text


def run(options: Namespace) -> int:
    cases = load_cases(options.paths or [shipped_samples()], part=options.part, limit=options.limit)
    earlier = parse(Run, read_text(options.against), str(options.against)) if options.against else None
    for path in (options.save, options.plot):
        if path and (path.is_dir() or not path.parent.is_dir()):  # better now than after an hour's work
            raise UnusableInput(f"Cannot write {path}: name a file in a folder that exists.")
    judge = choose_judge(options.judge, offline=options.offline or LinkSettings.from_environment().offline)
    evaluation = Evaluation(judge, Policy(strict=options.strict))
    stopped = ""
    try:
        with ProgressLine() as progress:
            evaluation.score(cases, progress)
    except (JudgeUnavailable, UnusableInput, KeyboardInterrupt) as error:
        if not evaluation.run.results:
            raise
        stopped = str(error) or "Interrupted."
        complain(f"{stopped} The figures cover only the cases checked so far.")

    finished = evaluation.run
    summaries = summarise(finished)
    comparison = compare(earlier, finished) if earlier else None
    record = asdict(finished) | {"stopped": stopped, "summaries": [asdict(summary) for summary in summaries]}
    if options.json:
        print_json(record | {"comparison": asdict(comparison) if comparison else None})
    else:
        _show(finished, summaries, comparison, errors=options.errors)
    if options.save:
        _write(options.save, json.dumps(record, indent=1))
    if options.plot:
        _write(options.plot, calibration_svg(summaries))
    return FAILED if stopped else 0


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise UnusableInput(f"Cannot write {path}: {error.strerror}.") from None


def _show(run: Run, summaries: list[Summary], comparison: Comparison | None, *, errors: bool) -> None:
    for result in run.results if errors else ():
        if not result.right:
            _show_result(result)
    say(f"Judge {run.judge} ({run.model}), {run.policy} policy. Ranges are 95% intervals.", DIM)
    for summary in summaries:
        _show_summary(summary)
    for note in run.skipped:
        say(f"Skipped {note}", DIM)
    if comparison:
        _show_comparison(comparison)


def _show_summary(summary: Summary) -> None:
    say()
    say(summary.collection, BOLD)
    for name, figure in _headlines(summary).items():
        _row(name, _figure(figure))
    for name, counts in (
        ("False holds lay in", summary.faults["false_holds"]),
        ("Misses lay in", summary.faults["misses"]),
        ("False objections came from", summary.false_objections),
    ):
        if counts:
            _row(name, ", ".join(f"{where} {count}" for where, count in counts.items()))
    if effort := summary.per_article:
        seconds = f"median {effort.median_seconds:.2f}, mean {effort.mean_seconds:.2f}"
        _row("Seconds an article", f"{seconds}, CPU {effort.mean_cpu_seconds:.2f}")
        tokens = f"{effort.input_tokens:,.0f} in, {effort.output_tokens:,.0f} out"
        _row("Tokens an article", f"{tokens}, {effort.requests:.1f} requests")
        _row("Cost an article", f"${effort.cost:.4f} (${summary.total_cost:.2f} for the whole run)")
    if summary.caught_by_kind:
        say("Caught, by kind", DIM, indent=2)
    for kind, caught in summary.caught_by_kind.items():
        _row(f"  {kind}", _figure(caught))
    say("Calibration: articles that were faithful, by score", DIM, indent=2)
    for point in summary.calibration:
        _row(f"  {point.score:.2f} {'#' * round(point.faithful.value * 20)}", _figure(point.faithful))


def _headlines(summary: Summary) -> dict[str, Share | Estimate]:
    figures = {
        "False holds": summary.false_holds,
        "Defects caught": summary.caught,
        "Balanced accuracy": summary.balanced_accuracy,
        "ROC AUC": summary.roc_auc,
    }
    return {name: figure for name, figure in figures.items() if figure}


def _show_comparison(comparison: Comparison) -> None:
    say()
    say(f"Against the saved run, on the {counted(comparison.shared, 'case')} in both", BOLD)
    for before, after in zip(comparison.before, comparison.after, strict=True):
        say(after.collection, indent=2)
        for (name, old), new in zip(_headlines(before).items(), _headlines(after).values(), strict=True):
            _row(f"  {name}", f"{old.value:6.1%} → {new.value:.1%}")
    say(
        f"{len(comparison.fixed)} fixed, {len(comparison.broken)} broken (p = {comparison.p_value:.2g})", BOLD
    )
    for result in comparison.fixed:
        say(f"fixed {result.collection}/{result.id} {result.kind}", GREEN, indent=2)
    say()
    for result in comparison.broken:
        _show_result(result)


def _show_result(result: Result) -> None:
    what = "false hold" if result.faithful else f"missed {result.kind}".strip()
    say(f"{result.collection}/{result.id}: {what} ({result.fault})", RED)
    if result.edit:
        say(result.edit, indent=2)
    for remark in result.remarks:
        score = "" if remark.score is None else f", {remark.score:.2f}"
        say(remark.text, BOLD, indent=2)
        say(f"{remark.verdict} ({remark.decided_by}{score}): {remark.reason}", indent=4)
        for excerpt in remark.evidence:
            say(f"> {excerpt}", DIM, indent=4)
    say()


def _row(name: str, value: str) -> None:
    say(f"{name:<34} {value}", indent=2, wrap=False)


def _figure(figure: Share | Estimate) -> str:
    count = f"  {figure.count} of {figure.of}" if isinstance(figure, Share) else ""
    return f"{figure.value:6.1%}  ({figure.low:.1%} to {figure.high:.1%}){count}"

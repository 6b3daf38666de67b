"""The `desk` command. Checking, reading and evaluating need no server and import no Django."""

import argparse
import io
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from newsroom.terminal.output import FAILED, complain, print_json
from verification.errors import JudgeUnavailable, UnusableInput
from verification.judges import JUDGES

_SERVER_COMMANDS = {
    "serve": "run the Desk in a browser (--demo, --port N)",
    "backup": "write everything the Desk keeps to one file",
    "restore": "bring a backup back",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if arguments and arguments[0] in _SERVER_COMMANDS:
        return _hand_to_django(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a narrow locale must not turn a verdict into a crash
            stream.reconfigure(errors="backslashreplace")
    options = _parse(arguments)
    try:
        status: int = import_module(f"newsroom.terminal.{options.module}").run(options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UnusableInput, JudgeUnavailable) as error:
        message = str(error)
    except Exception as error:  # Python's own exit status, 1, would read as "held"
        traceback.print_exc()
        message = f"The Desk failed: {type(error).__name__}: {error}"
    complain(message)
    if options.json:
        print_json({"status": "error", "error": message})
    return FAILED


def _hand_to_django(arguments: list[str]) -> int:
    os.environ["DJANGO_SETTINGS_MODULE"] = "newsroom.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line(["desk", *arguments])
    return 0


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="desk", description="Check that a draft is faithful to its sources."
    )
    parser.add_argument("--version", action="version", version=_version() if "--version" in arguments else "")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    check = commands.add_parser(
        "check",
        help="check an article against its sources",
        epilog="Exits 0 when the article passes, 1 when it is held, and 2 when it could not be checked.",
    )
    check.set_defaults(module="checking")
    check.add_argument("article", nargs="?", metavar="ARTICLE", help="Markdown, plain text, HTML or Word")
    check.add_argument("sources", nargs="*", metavar="SOURCE", help="emails, PDFs, documents, pages, notes")
    check.add_argument("--batch", type=Path, metavar="JOBS.jsonl", help="check many articles, one a line")
    check.add_argument("--brief", metavar="FILE", help="the story's facts, word budget and forbidden phrases")
    check.add_argument("--drafter", default="", metavar="MODEL", help="the model that wrote the draft")
    check.add_argument("--all", action="store_true", help="list confirmed claims too")

    read = commands.add_parser("read", help="show exactly what a check would see of a file")
    read.set_defaults(module="reading")
    read.add_argument("file", metavar="FILE")

    evaluate = commands.add_parser("eval", help="score a judge on labelled cases")
    evaluate.set_defaults(module="evaluating")
    evaluate.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="story packets or JSONL (default: the samples)"
    )
    evaluate.add_argument("--limit", type=_positive, metavar="N", help="at most N cases of each collection")
    evaluate.add_argument("--part", choices=("tuning", "held-out"), help="one half of each labelled file")
    evaluate.add_argument("--errors", action="store_true", help="show every false hold and miss")
    evaluate.add_argument("--plot", type=Path, metavar="FILE.svg", help="draw the calibration plot")
    evaluate.add_argument("--save", type=Path, metavar="RUN.json", help="keep the result of every case")
    evaluate.add_argument("--against", type=Path, metavar="RUN.json", help="compare with a saved run")

    for command in (check, evaluate):
        command.add_argument("--judge", choices=JUDGES, help="default: claude if ANTHROPIC_API_KEY is set")
        command.add_argument(
            "--offline", action="store_true", help="look up no link; judge locally by default"
        )
        command.add_argument("--strict", action="store_true", help="use the strict policy")
    for command in (check, read, evaluate):
        command.add_argument("--json", action="store_true", help="print JSON")
    for name, purpose in _SERVER_COMMANDS.items():
        commands.add_parser(name, help=purpose)

    if not arguments or arguments[0] not in commands.choices:
        return parser.parse_args(arguments or ["--help"])
    # Options may come between the files.
    options = commands.choices[arguments[0]].parse_intermixed_args(arguments[1:])
    if options.module == "checking" and bool(options.article) == bool(options.batch):
        check.error("give either an ARTICLE or --batch")
    return options


def _version() -> str:
    from importlib.metadata import version  # slower than all the rest of starting

    return f"desk {version('verification-desk')}"


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number above zero")
    return int(text)


if __name__ == "__main__":
    sys.exit(main())

"""`hiragana-ma read`."""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from hiragana_ma.cli.options import add_analyzer, add_input_files, add_output, analyzer_of, check_output
from hiragana_ma.files import display_name, format_by_ending, read_lines, write_bytes
from hiragana_ma.learner.known import listed_words
from hiragana_ma.learner.messages import LANGUAGES
from hiragana_ma.learner.outputs import OUTPUTS
from hiragana_ma.learner.report import check_length, read


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_files(parser)
    parser.add_argument(
        "--known", metavar="FILE", action="append", default=[], help="words that the reader knows, one a line"
    )
    parser.add_argument("--format", choices=OUTPUTS, help="default: by the output's ending, or else text")
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="of the report (default: en)")
    add_output(parser)
    add_analyzer(parser)


def run(options: argparse.Namespace) -> None:
    check_output(options.output, options.force, inputs=[*options.files, *options.known, *options.user_words])
    endings = {output.ending: name for name, output in OUTPUTS.items()}
    output = OUTPUTS[options.format or format_by_ending(options.output, endings, "text")]
    encoding = options.encoding
    known = [word for path in options.known for word in listed_words(read_lines(path, encoding), path)]
    report = read(dict(_texts(options.files, encoding)), known or None, analyzer=analyzer_of(options))
    write_bytes(output.encode(report, options.language), options.output)


def _texts(paths: list[str], encoding: str | None) -> Iterator[tuple[str, str]]:
    length = 0
    for path in dict.fromkeys(paths):
        lines = []
        for line in read_lines(path, encoding):
            lines.append(line)
            check_length(length := length + len(line) + 1)
        yield display_name(path), "\n".join(lines)

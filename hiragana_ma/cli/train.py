"""`hiragana-ma train`."""

from __future__ import annotations

import argparse
import logging
from pathlib import Path

from hiragana_ma.chain.runner import train
from hiragana_ma.cli.options import add_jobs
from hiragana_ma.errors import InputError
from hiragana_ma.files import replacing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", type=Path, metavar="RECIPE", help="a TOML file, like those in experiments/")
    parser.add_argument(
        "--data", type=Path, help="where the recipe's paths start (default: the recipe's folder)"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, help="the model file to write")
    parser.add_argument("--force", action="store_true", help="replace the model file if there is one")
    add_jobs(parser)


def run(options: argparse.Namespace) -> None:
    if options.output.is_dir():
        raise InputError(f"{options.output} is a folder: name the model file to write")
    if options.output.exists() and not options.force:
        raise InputError(f"{options.output} exists: pass --force to replace it")
    with replacing(options.output) as partial:
        partial.touch()  # fails now, rather than after the training, if the folder is read-only
        train(options.recipe, options.data or options.recipe.parent, options.jobs).save(partial)
    logging.getLogger(__name__).info("wrote %s", options.output)

"""`hiragana-ma train`."""

from __future__ import annotations

import argparse
import logging
import shutil
from pathlib import Path

from hiragana_ma.chain.cards import export
from hiragana_ma.chain.config import read_config
from hiragana_ma.chain.runner import Chain
from hiragana_ma.cli.options import add_jobs, add_scheduler, check_output
from hiragana_ma.errors import InputError
from hiragana_ma.parallel import Executor
from hiragana_ma.team import Team, joining_team

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, metavar="CONFIG", help="a TOML file, like those in experiments/")
    parser.add_argument("--data", type=Path, help="where the config's paths start (default: its own folder)")
    parser.add_argument("--folder", type=Path, help="for the models and the report (default: runs/CONFIG)")
    parser.add_argument("-o", "--output", type=Path, help="write the chain's final model to this file")
    parser.add_argument("--force", action="store_true", help="replace that file if there is one")
    add_jobs(parser)
    add_scheduler(parser)


def run(options: argparse.Namespace) -> None:
    data, output = options.data or options.config.parent, options.output
    check_output(output, options.force, inputs=[options.config])
    config = read_config(options.config, data)
    # A recipe is run for its one file, so its work is kept only until that is written.
    is_scratch = config.is_recipe and output and not options.folder
    default = output.with_name(f".{output.name}.work") if is_scratch else Path("runs", options.config.stem)
    chain = Chain(
        config, options.config, data, options.folder or default, Executor(options.jobs, options.scheduler)
    )
    final = _final_model(chain) if output else None
    with joining_team() as team:
        if not team.leads:
            logging.getLogger("hiragana_ma").setLevel(logging.ERROR)
        _train_and_compare(chain, team, final, output)
    if is_scratch and team.leads:
        shutil.rmtree(chain.folder)


def _train_and_compare(chain: Chain, team: Team, final: Path | None, output: Path) -> None:
    evaluation = None
    if chain.config.evaluation is not None and team.leads:
        from hiragana_ma.evaluate.chains import ChainEvaluation

        evaluation = ChainEvaluation(chain)
    with chain.holding_folder(team):
        genres = evaluation.prepare() if evaluation else []
        chain.train(team)
        if not team.leads:
            return
        if final:
            export(final, output)
        log.info("wrote %s", output or chain.folder / "models")
        if evaluation:
            from hiragana_ma.evaluate.report import write_all

            write_all(evaluation.run(genres), chain.folder)
            log.info("wrote %s", chain.folder / "report.html")


def _final_model(chain: Chain) -> Path:
    needed = {model for step in chain.steps for model in (step.parent, step.teacher)}
    ends = [step for step in chain.steps if step.model not in needed]
    if len(ends) > 1:
        raise InputError(
            f"--output needs a chain with one end, and this has {len(ends)}: "
            f"leave it out, and take the models from {chain.folder / 'models'}"
        )
    return ends[0].model

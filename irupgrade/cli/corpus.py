"""irupgrade corpus

The modules that do the work need the `corpus` extra, and `--help` must not, so each command imports its own.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from irupgrade.corpus import DIMENSION, EPOCHS
from irupgrade.errors import Error, Finding, InputError
from irupgrade.pipeline.atomic_write import write_file
from irupgrade.pipeline.request import Request
from irupgrade.pipeline.resolving import resolve_revision
from irupgrade.pipeline.wording import counted

from .console import emit_contents, show, show_findings
from .options import llvm_repo_option, schema_option, timeout_option

if TYPE_CHECKING:
    from irupgrade.corpus.survey import Survey

_EXTRA = {"numpy": "NumPy", "elftools": "pyelftools"}
_MOST_NAMES_SHOWN = 5

_from_option = click.option(
    "--from", "from_", metavar="REV", help="The LLVM that wrote the MLIR. Detected if left out."
)
_jobs_option = click.option("-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="By default one a core.")
_vocabulary_option = click.option(
    "--vocabulary", metavar="FILE", help="A vocabulary in LLVM's format. By default the one that is shipped."
)


def _survey_options(command: Callable[..., None]) -> Callable[..., None]:
    to_option = click.option("--to", metavar="REV", default="latest", show_default=True, help="Upgrade to this first.")
    paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
    for option in (_jobs_option, timeout_option, llvm_repo_option, schema_option, _from_option, to_option, paths):
        command = option(command)
    return command


class _NeedsExtra(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            if package := _EXTRA.get((error.name or "").partition(".")[0]):
                raise Error(f"this command needs {package}: pip install 'irupgrade[corpus]'") from None
            raise


@click.group(cls=_NeedsExtra)
def corpus() -> None:
    """Collect IR from a build, and choose a small set that stands for it."""


@corpus.command()
@click.argument("source")
@click.option("-o", "--output", metavar="DIR", required=True, help="The corpus to make, or to add to.")
@click.option("--translate", metavar="MLIR_TRANSLATE", help="Also import each module to the LLVM dialect with this.")
@_from_option
@schema_option
@llvm_repo_option
@timeout_option
@_jobs_option
def extract(
    source: str,
    output: str,
    translate: str | None,
    from_: str | None,
    schemas: tuple[str, ...],
    llvm_repo: str | None,
    timeout: float,
    jobs: int | None,
) -> None:
    """Collect a build's bitcode, or a tree's MLIR.

    SOURCE is a compile_commands.json, a linker's parameter file, or a folder of objects or of .mlir and .mlirbc files.
    Objects must be built by clang with `-Xclang -fembed-bitcode=all`.
    """
    from irupgrade.corpus.extraction import Extraction
    from irupgrade.corpus.objects import Translator

    from .corpus_work import working

    stated = None if from_ is None else resolve_revision(from_, timeout, llvm_repo)
    translator = None if translate is None else Translator(translate, timeout)
    notes: list[Finding] = []
    with working("Extracting", jobs, notes) as mapper:
        done = Extraction(stated, schemas, translator, mapper, notes).run(source, output)
    if done.objects:
        lacking = f", {done.objects - done.modules:,} without bitcode" if done.objects > done.modules else ""
        imported = f"; {done.imported:,} imported to the LLVM dialect" if translator else ""
        taken = f"{counted(done.modules, 'module')} from {counted(done.objects, 'object')}"
        show(f"{output}: {taken}{lacking}{imported}", err=True)
    if done.files:
        dropped = (
            f"{counted(done.duplicates, 'duplicate')} and {counted(done.expecting_errors, 'expected-error chunk')}"
        )
        taken = f"{counted(done.kept, 'module')} from {counted(done.files, 'MLIR file')}"
        show(f"{output}: {taken}; dropped {dropped}", err=True)


@corpus.command()
@click.option("-o", "--output", metavar="OUT", help="The JSON file to write. Standard output when left out.")
@click.option("--kind", type=click.Choice(["symbolic", "flow-aware"]), default="symbolic", show_default=True)
@_vocabulary_option
@_survey_options
def embed(output: str | None, kind: str, vocabulary: str | None, **options: Any) -> None:
    """Compute the IR2Vec embedding of each function."""
    from irupgrade.corpus.embedding import embeddings_json
    from irupgrade.corpus.survey import embeddings_in
    from irupgrade.corpus.vocabulary import load_vocabulary

    known = load_vocabulary(vocabulary)
    with _surveying("Embedding", **options) as survey:
        files = list(survey.each(partial(embeddings_in, vocabulary=known, flow_aware=kind == "flow-aware")))
        survey.notes += [note for _, each in files for note in each.notes]
    functions = [(path, name, vector) for path, each in files for name, vector in each.functions]
    _write(output, embeddings_json(kind, known.dimension, functions))
    if missing := sorted({key for _, each in files for _, key in each.missing}):
        names = ", ".join(missing[:_MOST_NAMES_SHOWN]) + (", ..." if len(missing) > _MOST_NAMES_SHOWN else "")
        message = f"the vocabulary lacks {counted(len(missing), 'name')}, taken as zero: {names}"
        show_findings("warning", [Finding(message, remedy="`irupgrade corpus train` makes one for this corpus.")])
    show(f"embedded {counted(len(functions), 'function')} of {counted(len(files), 'file')}", err=True)


@corpus.command()
@click.option("-o", "--output", metavar="OUT", help="The vocabulary to write. Standard output when left out.")
@click.option("--dimension", type=click.IntRange(1, 4096), default=DIMENSION, show_default=True, metavar="N")
@click.option("--epochs", type=click.IntRange(min=1), default=EPOCHS, show_default=True, metavar="N")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True, metavar="N")
@_survey_options
def train(output: str | None, dimension: int, epochs: int, seed: int, **options: Any) -> None:
    """Learn a vocabulary from a corpus, with TransE."""
    from irupgrade.corpus import training
    from irupgrade.corpus.survey import triplets_in

    with _surveying("Reading", **options) as survey:
        triplets = training.total_of(found for _, found in survey.each(triplets_in))
    if not triplets:
        raise InputError("there is nothing to learn from: the files hold no ops")
    vocabulary, losses = training.train(triplets, dimension, epochs, seed)
    _write(output, [vocabulary.to_text().encode()])
    learnt = f"{counted(len(vocabulary.vectors), 'vector')} from {counted(triplets.total(), 'triplet')}"
    show(f"learnt {learnt}; the loss went from {losses[0]:.2f} to {losses[-1]:.2f}", err=True)


@corpus.command()
@click.option("-n", "count", type=click.IntRange(min=1), metavar="N", required=True, help="How many files to choose.")
@click.option("-o", "--output", metavar="DIR", help="Also copy them here, with a manifest.")
@_vocabulary_option
@_survey_options
def select(count: int, output: str | None, vocabulary: str | None, **options: Any) -> None:
    """List the N files that best stand for a corpus.

    They first cover the steps that the corpus triggers and its op forms, and then lie as far apart as possible.
    """
    from irupgrade.corpus.selection import choose, copy_chosen, covered
    from irupgrade.corpus.survey import traits_of
    from irupgrade.corpus.vocabulary import load_vocabulary

    known = load_vocabulary(vocabulary)
    with _surveying("Reading", leave_out=output, **options) as survey:
        paths, traits = zip(*survey.each(partial(traits_of, vocabulary=known)), strict=True)
    choice = choose(traits, count)
    chosen = [paths[each] for each in choice.files]
    if output is not None:
        copy_chosen(chosen, survey.paths, output, survey.request.stated)
    _write(None, [os.fsencode(path) + b"\n" for path in chosen])
    (steps, forms), (all_steps, all_forms) = covered([traits[each] for each in choice.files]), covered(traits)
    show(
        f"chose {len(chosen):,} of {counted(len(paths), 'file')}, {choice.for_coverage:,} for coverage: they exercise"
        f" {steps:,} of {counted(all_steps, 'step')} and {forms:,} of {counted(all_forms, 'op form')}",
        err=True,
    )


@contextmanager
def _surveying(
    activity: str, paths: tuple[str, ...], jobs: int | None, leave_out: str | None = None, **request: Any
) -> Iterator[Survey]:
    from irupgrade.corpus.files import mlir_files
    from irupgrade.corpus.survey import Survey

    from .corpus_work import working

    asked, notes = Request.of(**request), list[Finding]()
    with working(activity, jobs, notes) as mapper:
        yield Survey(mlir_files(paths, leave_out), asked, mapper, notes)


def _write(output: str | None, contents: Iterable[bytes]) -> None:
    if output not in (None, "-"):
        write_file(str(output), contents)
    else:
        emit_contents(list(contents))

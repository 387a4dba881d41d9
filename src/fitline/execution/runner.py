"""Find a project's snippets by name, and return their results from the cache or by running them.

A notebook is a snippet too. `name` is its final state, and `name:3` is its third code cell.
"""

import pickle
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path

from fitline.cache import CacheStore, compute_code_digest, compute_digest, compute_file_digest
from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.execution.dependencies import (
    UNCACHEABLE,
    Dependencies,
    DependencyCollector,
    list_files,
    read_input,
)
from fitline.execution.jobs import Batch, Job, JobOutcome
from fitline.execution.percent import CodeCell, convert_to_markdown
from fitline.execution.results import ExecutionResult, SnippetError
from fitline.execution.sources import SourceFile, parse_source_file
lazy from fitline.execution.batches import execute_jobs

# In seconds of CPU time.
SNIPPET_TIME_LIMIT = 15.0
NOTEBOOK_TIME_LIMIT = 30.0


class SnippetRunner:
    def __init__(
        self,
        root: Path,
        cache: Path | None = None,
        notebook_paths: Iterable[Path | str] | None = None,
    ) -> None:
        self.root = root.resolve()
        self.time_limit = SNIPPET_TIME_LIMIT
        self.notebook_time_limit = NOTEBOOK_TIME_LIMIT
        # Absolute, or relative to `root`. None stands for docs/notebooks/*.py.
        self.notebook_paths = None if notebook_paths is None else list(notebook_paths)
        self.name_conflicts: list[Diagnostic] = []
        self.cache_directory = cache or self.root / ".cache"
        self._store = CacheStore(self.cache_directory / "runs")
        self._outcomes: dict[Job, JobOutcome] = {}
        self._snippet_paths: dict[str, str] = {}
        self._notebook_paths: dict[str, str] = {}
        self._index_dependencies = Dependencies()
        self._collectors = [DependencyCollector()]  # the first collects until the next change
        self._file_digests: dict[str, str] | None = None
        self._generation = 0
        self.refresh()

    @property
    def dependencies(self) -> Dependencies:
        """The union for everything used since `refresh` last found a change."""
        return self._collectors[0].dependencies

    @contextmanager
    def collect_dependencies(self) -> Iterator[DependencyCollector]:
        """Collect the dependencies of every result, source and name used in this block."""
        self._collectors.append(collector := DependencyCollector())
        try:
            yield collector
        finally:
            self._collectors.remove(collector)

    def add_dependencies(self, dependencies: Dependencies) -> None:
        for collector in self._collectors:
            collector.add(dependencies)

    def refresh(self) -> int:
        """Return a number that changes whenever a snippet, or an input of one in use, does."""
        snippet_paths = [self._get_relative_path(x) for x in list_files(self.root / "snippets")]
        notebook_paths = self.list_notebook_paths()
        digests = {x: compute_file_digest(self.root / x) for x in snippet_paths + notebook_paths}
        if digests != self._file_digests or self.dependencies.has_changed(self.root):
            self._file_digests, self._generation = digests, self._generation + 1
            self._outcomes.clear()
            self._collectors[0] = DependencyCollector()
            self._build_index(snippet_paths, notebook_paths)
        return self._generation

    def clear_failures(self) -> None:
        """Make the next `refresh` discard failures, and results that cannot be cached."""
        if not self.dependencies.is_cacheable:
            self._file_digests = None

    def list_notebook_paths(self) -> list[str]:
        default_paths = self.root.glob("docs/notebooks/[!.]*.py")
        paths = default_paths if self.notebook_paths is None else self.notebook_paths
        return sorted(map(self._get_relative_path, paths))

    def list_names(self) -> list[str]:
        self.add_dependencies(self._index_dependencies)
        return [
            *self._snippet_paths,
            *(name for stem in self._notebook_paths for name in self._list_notebook_names(stem)),
        ]

    def list_notations(self) -> list[str]:
        self.add_dependencies(self._index_dependencies)
        paths = self._snippet_paths.items()
        return [name for name, path in paths if path.startswith("snippets/notation/")]

    def get_path(self, name: str) -> Path | None:
        self.add_dependencies(self._index_dependencies)
        stem = name.partition(":")[0]
        if name in self._snippet_paths:
            return self.root / self._snippet_paths[name]
        if stem in self._notebook_paths and name in self._list_notebook_names(stem):
            return self.root / self._notebook_paths[stem]
        return None

    def get_source(self, name: str) -> tuple[str, int]:
        """Its code, and the line of its file on which that starts."""
        source_file, cell_number = self._resolve_name(name)
        cells = source_file.job.cells
        return cells[cell_number - 1] if cell_number else ("\n\n".join(x.source for x in cells), 1)

    def run(self, name: str) -> ExecutionResult:
        source_file, cell_number = self._resolve_name(name)
        if source_file.diagnostic:
            raise SnippetError(source_file.diagnostic)
        job = source_file.job
        results = self._get_results(job) or (ExecutionResult(),)
        result = results[cell_number - 1]
        if job.is_notebook and not cell_number:
            result = replace(result, output="", svg=None, labels=(), rich_outputs=())
        location = SourceLocation(job.path, job.cells[cell_number - 1].line if cell_number else 1)
        if cell_number and result.svg:
            markdown = convert_to_markdown(source_file.text, Path(job.path).stem)
            if f"]({name}.py)" not in markdown:
                message = "this cell draws a figure: describe it below, as ![alt text](cell)"
                raise SnippetError(Diagnostic(location, message, "undescribed-figure"))
        dependencies = result.dependencies | source_file.dependencies
        return replace(result, dependencies=dependencies, location=location)

    def run_code(self, code: str, location: SourceLocation) -> ExecutionResult:
        """Run code that is written in a page, starting at `location`."""
        return replace(self._get_results(_create_fence_job(code, location))[0], location=location)

    def prepare(
        self, names: Collection[str], fences: Iterable[tuple[str, SourceLocation]] = ()
    ) -> None:
        """Run in parallel those that are not cached. Unknown names are ignored."""
        with self.prepare_in_background(names, fences):
            pass

    def prepare_in_background(
        self, names: Collection[str], fences: Iterable[tuple[str, SourceLocation]] = ()
    ) -> AbstractContextManager[None]:
        """Like `prepare`, while the block runs. The results are available after it."""
        stems = {name.partition(":")[0] for name in names}
        known_names = [x for x in (*self._notebook_paths, *self._snippet_paths) if x in stems]
        source_files = [self._resolve_name(name)[0] for name in known_names]
        jobs = [file.job for file in source_files if not file.diagnostic]
        return self._execute_missing([*jobs, *(_create_fence_job(*fence) for fence in fences)])

    def _get_relative_path(self, path: Path | str) -> str:
        return str(path).removeprefix(f"{self.root}/")

    def _build_index(self, snippet_paths: list[str], notebook_paths: list[str]) -> None:
        self._snippet_paths, self._notebook_paths, self.name_conflicts = {}, {}, []
        module_paths = [x for x in snippet_paths if x.endswith(".py") and "/__" not in x]
        first_paths: dict[str, str] = {}
        for index, paths in [
            (self._notebook_paths, notebook_paths),
            (self._snippet_paths, module_paths),
        ]:
            for path in paths:
                stem = Path(path).stem
                if first_paths.setdefault(stem, path) == path:
                    index[stem] = path
                else:
                    message = f"{first_paths[stem]} has the same name: rename one of them"
                    diagnostic = Diagnostic(SourceLocation(path, 1), message, "duplicate-snippet")
                    self.name_conflicts.append(diagnostic)
        self._index_dependencies = Dependencies(
            frozenset([read_input("modules", "snippets", self.root)])
        )

    def _list_notebook_names(self, stem: str) -> list[str]:
        cell_count = len(self._resolve_name(stem)[0].job.cells)
        return [stem, *(f"{stem}:{number}" for number in range(1, cell_count + 1))]

    def _resolve_name(self, name: str) -> tuple[SourceFile, int]:
        """The file, and the number of the cell, which is 0 for a whole file."""
        is_notebook = name not in self._snippet_paths
        stem, _, cell_number = name.partition(":") if is_notebook else (name, "", "")
        path = (self._notebook_paths if is_notebook else self._snippet_paths)[stem]
        try:
            data = (self.root / path).read_bytes()
        except OSError as error:
            self.add_dependencies(UNCACHEABLE)
            message = f"this file cannot be read: {error.strerror}"
            diagnostic = Diagnostic(SourceLocation(path, 1), message, "unreadable-file")
            source_file = replace(parse_source_file(path, b"", is_notebook), diagnostic=diagnostic)
        else:
            source_file = parse_source_file(path, data, is_notebook)
            self.add_dependencies(source_file.dependencies)
        return source_file, int(cell_number or 0)

    def _get_results(self, job: Job) -> tuple[ExecutionResult, ...]:
        with self._execute_missing([job]):
            pass
        outcome = self._outcomes[job]
        self.add_dependencies(outcome.dependencies)
        if outcome.diagnostic:
            raise SnippetError(outcome.diagnostic)
        return outcome.results

    @contextmanager
    def _execute_missing(self, jobs: list[Job]) -> Iterator[None]:
        missing_jobs = [job for job in dict.fromkeys(jobs) if not self._load_outcome(job)]
        if not missing_jobs:
            yield
            return
        batch = Batch(self.root, missing_jobs, self.time_limit, self.notebook_time_limit)
        with execute_jobs(batch) as outcomes:
            yield
        for job, outcome in outcomes.items():
            if outcome.dependencies.has_changed(self.root):
                outcome = _mark_uncacheable(outcome, self.root)
            if outcome.dependencies.is_cacheable:
                self._store.put_bytes(_compute_job_key(job), pickle.dumps(outcome))
            self._outcomes[job] = outcome
            self._collectors[0].add(outcome.dependencies)

    def _load_outcome(self, job: Job) -> bool:
        if job in self._outcomes and not self._outcomes[job].dependencies.has_changed(self.root):
            return True
        if data := self._store.get_bytes(_compute_job_key(job)):
            outcome: JobOutcome = pickle.loads(data)
            if outcome.dependencies.is_current(self.root):
                self._outcomes[job] = outcome
                return True
        return False


def _create_fence_job(code: str, location: SourceLocation) -> Job:
    return Job(location.path, (CodeCell(code, location.line),))


def _compute_job_key(job: Job) -> str:
    # Without line numbers, so that editing the prose around some code does not rerun it.
    sources = (cell.source for cell in job.cells)
    return compute_digest(
        compute_code_digest("execution"), job.path, str(job.is_notebook), *sources
    )


def _mark_uncacheable(outcome: JobOutcome, root: Path) -> JobOutcome:
    """For a job whose inputs changed while it ran, perhaps by its own writes."""
    inputs = (read_input(kind, name, root) for kind, name, _ in outcome.dependencies.inputs)
    dependencies = Dependencies(frozenset(inputs), is_cacheable=False)
    return JobOutcome(tuple(replace(x, dependencies=dependencies) for x in outcome.results))

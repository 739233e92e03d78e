"""What the admin pages are handed, since they may not import the indexer."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from es_mappings import published
from es_mappings.administration import (
    Action,
    ArticleAction,
    ArticleVersion,
    Edit,
    Health,
    Job,
    Report,
    Upload,
)
from es_mappings.indices import Corpus
from es_mappings.sources import Source
from facetwire.context import Context
from facetwire.jobs import Jobs
from indexer.corpus import health, history, versions
from indexer.corpus.indices import Indices
from indexer.corpus.operations import Writer
from indexer.corpus.sources import Sources
from indexer.corpus.transaction import now
from indexer.reading import ReadOptions
from indexer.watching import new_source


@dataclass(frozen=True)
class Administrator:
    """Implements `es_mappings.administration.Administration`."""

    context: Context

    def corpora(self) -> list[Health]:
        return health.survey(self.context.client)

    def health(self, corpus: Corpus) -> Health:
        return health.health(self.context.client, corpus)

    def drop(self, corpus: Corpus) -> None:
        self._writer(corpus).drop()

    def start_upload(self, corpus: Corpus, file: Path, upload: Upload) -> Job:
        name = upload.options.get("uploaded_as") or file.name
        upload = replace(upload, options={**upload.options, "uploaded_as": name})
        ReadOptions(**upload.options)  # Bad options fail now, and not in the job.
        if upload.task == "add":
            published.current(self.context.client, corpus)
        Indices(self.context.client, corpus).create_durable(self.context.layout)
        job = Job(secrets.token_hex(8), upload.task, name, now(), upload=upload)
        return self._jobs(corpus).start(self.context.settings, job, file)

    def start_reindex(self, corpus: Corpus) -> Job:
        published.current(self.context.client, corpus)
        job = Job(secrets.token_hex(8), "reindex", None, now())
        return self._jobs(corpus).start(self.context.settings, job)

    def job(self, corpus: Corpus, job_id: str) -> Job | None:
        return self._jobs(corpus).get(job_id)

    def jobs(self, corpus: Corpus) -> list[Job]:
        return self._jobs(corpus).latest()

    def cancel(self, corpus: Corpus, job_id: str) -> None:
        self._jobs(corpus).cancel(job_id)

    def reports(self, corpus: Corpus) -> list[Report]:
        return history.reports(self.context.client, corpus)

    def edit(
        self, corpus: Corpus, action: Action | ArticleAction, node: str, value: str | None = None
    ) -> Edit:
        return self._writer(corpus).edit(action, node, value)

    def make(self, corpus: Corpus, label: str, parent: str, query: str | None) -> Edit:
        return self._writer(corpus).make(label, parent, query)

    def versions(self, corpus: Corpus, article: str) -> list[ArticleVersion]:
        return versions.versions(self.context.client, corpus, article)

    def restore_version(self, corpus: Corpus, article: str, version: str) -> None:
        self._writer(corpus).restore_version(article, version)

    def remove(self, corpus: Corpus, article: str) -> None:
        self._writer(corpus).remove([article])

    def readmit(self, corpus: Corpus, article: str) -> None:
        self._writer(corpus).readmit([article])

    def removals(self, corpus: Corpus) -> list[str]:
        return versions.removals(self.context.client, corpus)

    def edits(self, corpus: Corpus) -> list[tuple[Edit, bool]]:
        return health.edits(self.context.client, corpus)

    def undo(self, corpus: Corpus, edit_id: int) -> Edit:
        return self._writer(corpus).undo(edit_id)

    def sources(self, corpus: Corpus) -> list[Source]:
        Indices(self.context.client, corpus).require()
        return Sources(self.context.client, corpus).all()

    def add_feed(self, corpus: Corpus, url: str, every: int, fetch_pages: bool) -> Source:
        source = new_source(url, every, fetch_pages, trusted=False)
        self.keep_source(corpus, source)
        return source

    def keep_source(self, corpus: Corpus, source: Source) -> None:
        Indices(self.context.client, corpus).create_durable(self.context.layout)
        Sources(self.context.client, corpus).add(source)

    def remove_source(self, corpus: Corpus, source_id: str) -> Source:
        return Sources(self.context.client, corpus).remove(source_id)

    def _writer(self, corpus: Corpus) -> Writer:
        return self.context.writer(corpus, wait=False)

    def _jobs(self, corpus: Corpus) -> Jobs:
        return Jobs(self.context.client, corpus)

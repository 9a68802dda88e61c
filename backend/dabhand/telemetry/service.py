"""Exporting each call and each run as it ends, if the operator has named a collector."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from dabhand.runs.service import Runs
from dabhand.runs.tables import RunRow
from dabhand.settings import Settings
from dabhand.telemetry.spans import span_of_call, span_of_run
from dabhand.tools.gate import Gate


@asynccontextmanager
async def exporting(
    settings: Settings, runs: Runs, gate: Gate, hide: Callable[[str], str]
) -> AsyncIterator[None]:
    if settings.otlp_url is None:
        yield
        return
    from dabhand.telemetry.exporter import Exporter

    headers = {name: value.get_secret_value() for name, value in settings.otlp_headers.items()}
    exporter = Exporter(settings.otlp_url.get_secret_value(), headers)

    def send_run(run: RunRow) -> None:
        span = span_of_run(run, settings.otlp_content)
        exporter.send(replace(span, error=span.error and hide(span.error)))

    runs.on_end(send_run)
    gate.on_end(lambda run, call: exporter.send(span_of_call(run, call, settings.otlp_content)))
    try:
        yield
    finally:
        await asyncio.to_thread(exporter.close)

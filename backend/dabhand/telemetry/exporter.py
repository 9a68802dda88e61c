"""Sending spans to a collector, in batches, from a thread. It is slow to import."""

from collections.abc import Mapping
from datetime import datetime
from importlib.metadata import version

import requests
from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import IdGenerator

from dabhand.telemetry.spans import Span

_PATH = "/v1/traces"
_SECONDS = 3
"""For a batch, retries included. A command waits as long for a collector that is down."""
_MOST_WAITING = 20_000


class Exporter(IdGenerator):
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        session = requests.Session()
        session.trust_env = False
        endpoint = url.rstrip("/").removesuffix(_PATH) + _PATH
        sender = OTLPSpanExporter(endpoint, headers=headers, timeout=_SECONDS, session=session)
        self._provider = TracerProvider(
            resource=Resource({"service.name": "dabhand", "service.version": version("dabhand")}),
            id_generator=self,
            shutdown_on_exit=False,
        )
        self._provider.add_span_processor(
            BatchSpanProcessor(sender, max_queue_size=_MOST_WAITING, schedule_delay_millis=500)
        )
        self._tracer = self._provider.get_tracer("dabhand")

    def send(self, span: Span) -> None:
        self._span = span
        made = self._tracer.start_span(
            span.name,
            _within(span),
            attributes={name: told for name, told in span.attributes.items() if told is not None},
            start_time=_nanoseconds(span.started_at),
        )
        if span.error:
            made.set_status(trace.StatusCode.ERROR, span.error)
        made.end(_nanoseconds(span.ended_at))

    def close(self) -> None:
        """It blocks until what waits has been sent."""
        self._provider.shutdown()

    def generate_trace_id(self) -> int:
        return self._span.trace

    def generate_span_id(self) -> int:
        return self._span.id


def _within(span: Span) -> Context:
    if span.parent is None:
        return Context()
    sampled = trace.TraceFlags(trace.TraceFlags.SAMPLED)
    parent = trace.SpanContext(span.trace, span.parent, is_remote=False, trace_flags=sampled)
    return trace.set_span_in_context(trace.NonRecordingSpan(parent), Context())


def _nanoseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1_000_000) * 1000

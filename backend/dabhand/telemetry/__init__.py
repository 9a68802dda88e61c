"""Exporting runs to OpenTelemetry."""

"""Scans and pictures of pages, which are read by OCR."""

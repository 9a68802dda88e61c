"""An Excel workbook, read a window of rows at a time, so that a large one opens quickly."""

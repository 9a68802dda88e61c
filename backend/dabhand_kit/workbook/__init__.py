"""Calculating an Excel workbook, and reaching the parts that it is made of."""

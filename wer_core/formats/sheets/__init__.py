"""The cells of a workbook's sheets, as they look: one module per kind of file."""

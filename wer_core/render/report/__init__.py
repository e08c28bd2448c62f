"""The report: one HTML file that opens offline, runs no script and prints well."""

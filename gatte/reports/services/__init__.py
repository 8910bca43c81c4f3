"""The figures of the reports page. docs/reports.md defines each."""

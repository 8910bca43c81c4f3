"""Running an installation: `up`, backups, `doctor` and metrics."""

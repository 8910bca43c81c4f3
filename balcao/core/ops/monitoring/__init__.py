"""What an operator asks of an installation: `doctor`'s checks, and the metrics."""

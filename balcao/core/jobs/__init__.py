"""Work in the background: the broker, sweeps, leased jobs and retries."""

"""The ways in and out: the contract, what all kinds share, and a folder for each kind."""

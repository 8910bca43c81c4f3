"""What the assistants share: message log, turns, outbox, Claude gateway and console."""

"""The policy: plain code that runs the commands of a reading."""

"""What any record can have: a state machine with its log, erasure, and tables."""

"""Only a name that is offered at this path."""

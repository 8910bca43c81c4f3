"""From marks to a query. Each step uses some marks, and fills its part of a `state.Reading`."""

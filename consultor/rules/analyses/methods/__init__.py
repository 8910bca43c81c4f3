"""One module a method, named after it, each with a `compute(inputs, report)`."""

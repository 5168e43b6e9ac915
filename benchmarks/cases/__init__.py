"""One module a case, each with `run(bench)`."""

"""Made-up replies of forums, for their tests and for the benchmark of threads."""

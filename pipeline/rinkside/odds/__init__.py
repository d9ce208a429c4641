"""Many seasons at once: the compiled kernel, and the threads or Dask workers that run it."""

"""Where the batches run: threads, or a Dask cluster."""

"""Sends jobs to a Dask cluster. Only `dispatching` imports Dask."""

"""The public functions. Import them from `rinkside`."""

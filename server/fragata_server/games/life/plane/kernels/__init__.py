"""The inner loops of both engines, for numba. Importing one compiles it, or reads it from the cache."""

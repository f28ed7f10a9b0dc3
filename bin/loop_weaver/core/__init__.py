"""The types and array kernels that every stage shares. Imports nothing from other stages."""

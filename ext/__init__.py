"""Compiled kernels over integers and arrays. Internal: nothing here is a stable interface."""

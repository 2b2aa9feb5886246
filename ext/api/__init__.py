"""The kernels as Python calls them."""

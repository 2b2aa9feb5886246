"""Players, from a child's arithmetic to simulation, and the advice that they give.

`registry.py` lists them. Nothing is imported here, so that reading that list loads no bot.
"""

"""The report's sections. Each module here has `sections(results)`, which yields `Section`s.

A module is found without being registered. One whose name starts with `_` is a helper.
"""

"""Commands for users: `commands/import_loops.py` holds the function behind `import-loops`."""

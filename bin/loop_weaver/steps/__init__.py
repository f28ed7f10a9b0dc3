"""One file per pipeline process: `steps/train.py` holds the function behind `step train`."""

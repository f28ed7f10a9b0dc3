"""What loops say of a cell: networks, comparisons between samples, and the effects of edits."""

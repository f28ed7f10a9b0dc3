"""From scored pairs to called loops and the files that users open."""

"""One analysis a file. Each is written over candidates and examples, so it serves any method."""

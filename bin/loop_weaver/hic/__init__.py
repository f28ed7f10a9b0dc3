"""Hi-C: balancing a matrix, checking calls against it, and predicted contact maps."""

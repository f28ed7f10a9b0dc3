"""Where a loop may be anchored: genome-wide tables of sites, sorted by position."""

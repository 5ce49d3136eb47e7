"""One warp scheduler, cycle by cycle."""

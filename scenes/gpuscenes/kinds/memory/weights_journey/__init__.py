"""From a file on a drive to one thread's registers."""

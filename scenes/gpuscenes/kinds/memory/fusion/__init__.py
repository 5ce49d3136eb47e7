"""Three kernels and their round trips become one."""

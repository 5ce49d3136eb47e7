"""Links between GPUs: a pair, a server and a cluster."""

// The kinds of gate, in the order in which messages list them. Each is the file of its name in this folder.
LODBENCH_GATE_KIND(equivalent)
LODBENCH_GATE_KIND(no_higher)
LODBENCH_GATE_KIND(no_lower)
LODBENCH_GATE_KIND(t_test)
LODBENCH_GATE_KIND(limit)
LODBENCH_GATE_KIND(speedup)
LODBENCH_GATE_KIND(exponent)
LODBENCH_GATE_KIND(indistinguishable)

# Stages are reached in order; the last one holds at the end.
Stage[] stages

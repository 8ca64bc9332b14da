string tool
rcl_interfaces/Parameter[] args  # Strings and doubles.

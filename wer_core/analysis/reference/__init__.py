"""Where the reference itself may be wrong."""

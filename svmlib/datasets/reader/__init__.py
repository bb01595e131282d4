"""From a learner's file to a `Dataset`: bytes, rows, a grid, typed columns, a table."""

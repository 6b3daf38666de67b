"""Background work. `queue` hands out rows; the other modules each run one kind of job."""

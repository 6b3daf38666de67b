"""The pages. They read the records, and change them only through `newsroom.actions`."""

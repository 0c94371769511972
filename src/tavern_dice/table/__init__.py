"""One table as a pure value: its seats, who may do what, who moves next, and what each viewer sees."""

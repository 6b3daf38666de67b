"""The engine: a draft, its evidence, a judge and a policy go in; a ledger comes out. Imports no Django."""

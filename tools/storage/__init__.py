"""What Handrail stores: its tables, ledger, tickets, audit trail, locks and checkpoints."""

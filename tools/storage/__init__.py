"""What Handrail stores: its tables, tickets, audit trail, locks and checkpoints."""

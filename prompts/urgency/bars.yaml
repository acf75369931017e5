# Written by `python -m benchmarks.urgency_fit`, with weights.npz. Each bar is in log-odds.
general: {alarm: 0.7, doubt: -0.3}
health: {alarm: 0.1, doubt: -0.9}
ordinary: -2.0

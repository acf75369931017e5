# Written by `python -m benchmarks.urgency_fit`, with weights.npz. Each bar is in log-odds.
general: {alarm: 1.0, doubt: -0.5}
health: {alarm: -0.3, doubt: -1.3}
ordinary: -2.1

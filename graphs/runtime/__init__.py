"""What surrounds the nodes: the way into the graph, and the services that a turn reaches."""

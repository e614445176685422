"""The parts that changes are made of. Each runs inside a change that its caller has opened."""

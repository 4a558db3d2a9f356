//! The rules of the road for cars, bikes and walkers, compiled into a graph of turns.

"""The rates of the servers, taken in turns so that a noisy moment falls on all alike."""

from bench.harness import progress
from bench.loads import SUBJECTS, Servers
from bench.wrk import burst


def measure(names, workshop, options):
    """The samples, one for each round, by the load's name and the number of connections."""
    servers, most = Servers(workshop), max(options.connections)
    loads = {name: each.prepare(servers) for name, each in SUBJECTS.items() if name in names}
    samples = {
        (name, connections): []
        for connections in sorted(options.connections, reverse=True)
        for name in loads
        if connections == most or SUBJECTS[name].also_alone
    }

    def take(name, connections, seconds):
        # A batch is a hundred calls, so two connections keep the worker as busy.
        width = min(connections, 2) if loads[name].calls > 1 else connections
        return burst(loads[name], seconds, width, workshop.folder)

    for name in loads:
        take(name, most, options.warm_up if SUBJECTS[name].compiles else 1)
    for number in range(options.rounds):
        for turn in reversed(samples) if number % 2 else samples:
            samples[turn].append(take(*turn, options.seconds))
        rates = (f"{name} at {n}: {taken[-1].rate:,.0f}" for (name, n), taken in samples.items())
        progress(f"Round {number + 1} of {options.rounds}. {'; '.join(rates)}")
    return samples

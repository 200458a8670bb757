"""The Fight.

`volley` plays each pair of actions through `pair`, in four steps: `moves` says what each fighter
really does, `meeting` reads the matrix, `pools` and `contest` roll, and `effects/` applies what
came of it.
"""

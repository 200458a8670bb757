"""Play on sheets: a module to each moment, and in `core` what they all share.

A moment runs one way: sheets, facts, rules, effects, sheets. It repeats no rule.
"""

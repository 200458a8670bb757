"""Uses the client that openapi-generator makes for Python. The argument is the server's URL."""

import sys

import openapi_client as client

api = client.ApiClient(client.Configuration(host=sys.argv[1]))

# A failed test, saved by a spend after the roll.
test = client.TestsApi(api).test(client.TestInput(ability="4", obstacle=3, faces=[6, 4, 1, 2]))
assert (test.passed, test.pool.shade) == (False, client.Shade.BLACK)
spend = client.ContinueReceiptInput(receipt=test.audit.receipt, after=["luck"], faces=[5])
saved = client.ReceiptsApi(api).continue_receipt(spend)
assert (saved.passed, saved.winner) == (True, None)

print(saved.summary)

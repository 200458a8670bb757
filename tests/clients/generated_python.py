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

# A sheet is checked, played and spent on. Each answer's sheet is sent back as the object it is.
stats = ("Will", "Perception", "Agility", "Speed", "Power", "Forte")
abilities = [client.SheetAbility(name=name, ability="B4") for name in stats]
abilities.append(client.SheetAbility(name="Sword", ability="B3"))
extra = {"portrait": None, "tags": [1, {"seen": None}]}
sheet = client.Sheet(name="Mara", abilities=abilities, artha=client.ArthaInput(fate=1), extra=extra)
sheet = client.SheetsApi(api).check_sheet(client.CheckSheetInput(sheet=sheet)).sheet
assert sheet.derived.mortal_wound == "B10"

play = client.PlayApi(api)
first = play.play_test(
    client.PlayTestInput(sheets=[sheet], who="Mara", ability="Sword", obstacle=3, faces=[6, 4, 1])
)
assert (first.passed, [offer.spend for offer in first.offers]) == (False, [client.Spend.LUCK])
spent = play.play_spend(
    client.PlaySpendInput(
        sheets=first.sheets, receipt=first.audit.receipt, after=["luck"], faces=[5]
    )
)
[sheet] = spent.sheets
[sword] = (each for each in sheet.abilities if each.name == "Sword")
assert (spent.passed, sheet.artha.fate, sheet.revision, sheet.extra) == (True, 0, 2, extra)
assert (sword.logged.difficult, sword.spent.fate) == (1, 1)

print(saved.summary)

# A vending machine that sells one drink, for 30p.

PRICE = 30
MOST_CREDIT = 50


def show_credit() -> None:
    """Tells the customer how much they have put in."""
    print(f"Credit: {credit}p")


credit = 0
print("Drinks cost 30p.")

# Serve one customer until they leave.
while True:
    choice = input("10, 20, buy, refund or quit? ")
    if choice == "quit":
        print("Goodbye.")
        break

    # Take a coin, sell a drink, or give the money back.
    if choice in ("10", "20") and credit + int(choice) <= MOST_CREDIT:
        credit += int(choice)
    elif choice == "buy" and credit >= PRICE:
        credit -= PRICE
        print("Here is your drink.")
    elif choice == "buy":
        print("Not enough money.")
    elif choice == "refund":
        credit = 0
    show_credit()

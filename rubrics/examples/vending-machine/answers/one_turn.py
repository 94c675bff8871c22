balance = 0
pick = input("Type 10, 20, buy or refund: ")
if pick == "10":
    balance = balance + 10
elif pick == "20":
    balance = balance + 20
elif pick == "buy":
    if balance >= 30:
        balance = balance - 30
        print("Enjoy your cola!")
elif pick == "refund":
    balance = 0
print("You have put in", balance, "p")

def payment(loan, apr, n):
    r = apr / 1200
    return round(loan * r * (1 + r) ** n / ((1 + r) ** n - 1), 2)

def interest(loan, apr, n):
    return n * payment(loan, apr, n) - loan

print(payment(float(input("Loan: ")), 5, 12))

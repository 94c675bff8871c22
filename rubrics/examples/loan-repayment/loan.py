"""What a loan costs, when interest is added each month."""


def payment(amount: float, percent: float, months: int) -> float:
    rate = percent / 100 / 12
    if rate == 0:
        return amount / months
    return amount * rate / (1 - (1 + rate) ** -months)


def interest(amount: float, percent: float, months: int) -> float:
    return payment(amount, percent, months) * months - amount

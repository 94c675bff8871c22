# The lines and rulings of scheme.md.
format: 1
id: bank-account
title: Bank accounts
total: 15
reference: ../../reference/bank-account/bank.py
mend: true
repair: {follow_through: false}
sections:
  - id: account
    title: The account
    criteria:
      - id: A1
        title: The constructor stores the owner and the opening balance
        marks: 1
        scenario: [&open 'account = BankAccount("Zed", 137)', account.owner: Zed, account.balance: 137]
      - {id: A2, title: The balance is private, marks: 1, source: {class: BankAccount, private: balance}}
      - id: A3
        title: A method or a property returns the balance
        marks: 1
        scenario: [*open, account.get_balance(): 137]
      - id: A4
        title: The text form gives the owner and the current balance
        marks: 1
        scenario: [*open, account.deposit(20), str(account): {holds: [Zed, 157]}]
  - id: methods
    title: Paying in and taking out
    criteria:
      - id: M1
        title: Depositing adds to the balance
        marks: 1
        scenario: [*open, account.deposit(20), account.balance: 157]
      - id: M2
        title: Withdrawing takes from the balance, and may empty it
        marks: 1
        scenario:
          - *open
          - account.withdraw(20)
          - account.balance: 117
          - account.withdraw(117)
          - account.balance: 0
      - id: M3
        title: Withdrawing too much leaves the balance unchanged
        marks: 1
        scenario: [*open, account.withdraw(138): refused, account.balance: 137]
      - id: M4
        title: Withdrawing too much raises an exception
        marks: 1
        scenario: [*open, account.withdraw(138): raises]
      - id: M5
        title: Both methods refuse zero and negative amounts
        marks: 1
        scenario:
          - *open
          - account.deposit(0|-5): refused
          - account.balance: 137
          - account.withdraw(0|-5): refused
          - account.balance: 137
  - id: savings
    title: Savings
    criteria:
      - id: S1
        title: The savings class inherits from the account class
        marks: 1
        source: {class: SavingsAccount, extends: BankAccount}
      - id: S2
        title: Its constructor calls the parent's, and stores a rate
        marks: 1
        all:
          - source: {class: SavingsAccount, passes_up: [owner, balance]}
          # The rate may be a percentage or a fraction.
          - scenario:
              - &save savings = SavingsAccount("Zed", 200, either(5, 0.05))
              - savings.rate: 5|0.05
      - id: S3
        title: A method adds the right interest
        marks: 1
        scenario: [*save, savings.add_interest(), savings.balance: 210]
  - id: demo
    title: The demonstration
    criteria:
      - id: D1
        title: It creates an account, deposits, withdraws and prints the result
        marks: 1
        source: {demonstrates: {creates: BankAccount, calls: [deposit, withdraw], prints: true}}
      - id: D2
        title: It tries to withdraw too much, and prints a message
        marks: 1
        source: {demonstrates: {creates: BankAccount, refused: withdraw, above: 0}}
      - id: D3
        title: It creates a savings account, adds interest and prints the result
        marks: 1
        source: {demonstrates: {creates: SavingsAccount, calls: add_interest, prints: true}}

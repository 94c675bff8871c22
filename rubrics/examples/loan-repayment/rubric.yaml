# The task: write `payment(amount, percent, months)`, the monthly payment on a loan at a yearly
# rate of interest, and `interest`, which takes the same and gives what the loan costs in all.
format: 1
id: loan-repayment
title: Loan repayment
total: 5
reference: loan.py

calls:
  where: {amount: 1000|2499.99, percent: 1|4.5|19.9, months: 1|12|60}
  within: 0.01   # so an answer may round to the penny

sections:
  - id: functions
    title: The functions
    criteria:
      - id: payment
        title: "`payment` gives the monthly payment"
        marks: 3
        hint: The monthly rate is the yearly percentage divided by 1200.
        call:
          payment(1000, 12, 12): 88.85
          payment(amount, percent, months): reference

      - id: free
        title: "`payment` works for a loan with no interest"
        marks: 1
        hidden: true
        call:
          payment(amount, 0, months): reference

      - id: interest
        title: "`interest` gives the cost of the loan"
        marks: 1
        call:
          within: 0.5   # 60 rounded payments may be out by 30p
          interest(amount, percent, months): reference

answers:
  - {path: answers/no_zero_rate.py, lost: [free]}
  - {path: answers/yearly_rate.cpp, lost: [payment, interest]}

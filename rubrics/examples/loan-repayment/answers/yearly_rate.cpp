#include <cmath>

double payment(double amount, double percent, int months) {
    if (percent == 0) return amount / months;
    double rate = percent / 100;
    return amount * rate / (1 - std::pow(1 + rate, -months));
}

double interest(double amount, double percent, int months) {
    return payment(amount, percent, months) * months - amount;
}

int main() {}
